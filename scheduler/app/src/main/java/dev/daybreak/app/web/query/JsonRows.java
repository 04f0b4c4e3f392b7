package dev.daybreak.app.web.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Utf8;
import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.engine.transfer.tidy.Heading;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the first rows of a result as JSON, for the query page and the API. The JSON object is left unclosed, because
 * its last field is the query's elapsed time, which is known only afterwards. {@link #ending} closes it.
 */
record JsonRows(int mostRows) implements RowsFormat {
    /** A browser has to hold and draw all of it. */
    static final int MOST_BYTES = 16 << 20;

    /** What closes the object. */
    static byte[] ending(Written written, Duration elapsed) {
        return (",\"truncated\":" + written.truncated() + ",\"millis\":" + elapsed.toMillis() + "}").getBytes(UTF_8);
    }

    @Override
    public String label() {
        return "json";
    }

    @Override
    public long rowsWanted() {
        return mostRows + 1L;
    }

    @Override
    public Written write(List<Heading> columns, Iterator<List<@Nullable Object>> rows, OutputStream out)
            throws IOException {
        var factory = new JsonFactory();
        JsonGenerator json = factory.createGenerator(out);
        json.writeStartObject();
        json.writeArrayFieldStart("columns");
        for (Heading column : columns) {
            json.writeStartObject();
            json.writeStringField("name", column.name());
            json.writeStringField("type", column.type().toString());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("rows");
        long count = 0;
        long bytes = 0;
        while (count < mostRows && bytes <= MOST_BYTES && rows.hasNext()) {
            String row = spell(factory, columns, rows.next());
            bytes += Utf8.encodedLength(row);
            if (bytes <= MOST_BYTES) {
                json.writeRawValue(row);
                count++;
            } else if (count == 0) {
                throw new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "the first row alone is larger than the " + Wording.size(MOST_BYTES)
                                + " that can be shown; select less of it, or download it");
            }
        }
        json.writeEndArray();
        json.flush();
        return new Written(count, bytes > MOST_BYTES || rows.hasNext());
    }

    private static String spell(JsonFactory factory, List<Heading> columns, List<@Nullable Object> row)
            throws IOException {
        var text = new StringWriter();
        try (JsonGenerator json = factory.createGenerator(text)) {
            json.writeStartArray();
            for (int i = 0; i < columns.size(); i++) {
                Object value = row.get(i);
                // JavaScript reads every number as a double, which would round a BIGINT or a DECIMAL.
                boolean exact = value instanceof Boolean
                        || (value instanceof Number
                                && !(value instanceof BigDecimal)
                                && columns.get(i).type() != DataType.Primitive.BIGINT);
                json.writeObject(value == null || exact ? value : Cells.text(value));
            }
            json.writeEndArray();
        }
        return text.toString();
    }
}
