package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.stage.Source.Reading;
import dev.daybreak.engine.transfer.tidy.Row;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How DuckDB is to split text into fields, with nothing left for it to guess.
 *
 * @param quote empty if nothing is quoted
 * @param width the number of fields in each record
 * @param dump whether the escape counts outside quotes too, which only {@link Records} can read
 */
public record CsvDialect(String delimiter, String quote, String escape, String nullText, int width, boolean dump) {
    private static final String ENDS_IN_LF = "new_line = '\\n'";
    private static final Pattern NUMBERED_RECORD = Pattern.compile("Original Line:\\s*(\\d+)");

    public CsvDialect(String delimiter, String quote, String escape, String nullText, int width) {
        this(delimiter, quote, escape, nullText, width, false);
    }

    /** For splitting single lines at the top of a file, before its width is known. */
    static CsvDialect ofHead(String delimiter, FileOptions options) {
        return new CsvDialect(delimiter, options.quote(), options.escape(), "", 0, options.dump());
    }

    /** The name of a field in what {@link #read} gives, counting from 0. */
    public static String field(int index) {
        return "\"#" + index + "\"";
    }

    /**
     * A table function that gives the fields, as text unless they are typed. DuckDB takes the file's first line break
     * for its kind of line end, even one inside quotes.
     */
    String read(Path file, int linesToSkip, TypedFields typed) {
        return read(file, "skip = " + linesToSkip, "", typed, RecordLimit.of(file, this));
    }

    /** The same with larger buffers, for a large file. */
    String readQuickly(Path file, int linesToSkip, TypedFields typed) {
        int limit = RecordLimit.of(file, this);
        int buffer = Math.max(RecordLimit.bufferFor(limit), RecordLimit.QUICK_BUFFER);
        return read(file, "skip = " + linesToSkip, "", typed, limit, buffer);
    }

    /** The same for a file whose records are known to end in LF. */
    public String readOwn(Path file, TypedFields typed) {
        return read(file, ENDS_IN_LF, "", typed, RecordLimit.of(file, this));
    }

    /** The same as text, for records of any length that is allowed. */
    public String readOwnLong(Path file) {
        return read(file, ENDS_IN_LF, "", TypedFields.NONE, Records.LONGEST);
    }

    /** The same where each record begins with the number of its line, which it gives as {@link Reading#PLACE}. */
    String readNumbered(Path file) {
        return read(file, ENDS_IN_LF, Reading.PLACE + ": 'BIGINT', ", TypedFields.NONE, Records.LONGEST);
    }

    /** The fields of one line. Where its quotes make no sense, as in {@code "Size" (cm)} or a title, they are text. */
    List<String> fieldsOf(String line) {
        byte[] bytes = line.getBytes(UTF_8);
        try {
            Row row = new Records(
                            new ByteArrayInputStream(bytes),
                            bytes.length,
                            this,
                            (unused, reason) -> new DaybreakException(ErrorCode.BAD_FILE, reason))
                    .next();
            return row == null
                    ? List.of("")
                    : row.cells().stream().map(Strings::nullToEmpty).toList();
        } catch (DaybreakException noRecord) {
            return Splitter.on(delimiter).splitToList(line);
        }
    }

    /** The rows among some of a file's first lines, without empty ones. A value with a line break is cut in two. */
    List<Row> rowsOf(List<String> head, int from, int to) {
        return IntStream.range(from, Math.min(to, head.size()))
                .mapToObj(index -> new Row(index + 1L, new ArrayList<>(fieldsOf(head.get(index)))))
                .filter(row -> row.filled() > 0)
                .toList();
    }

    /** Whether a line has any quote but those around a whole field. */
    boolean hasStrayQuote(String line) {
        if (quote.isEmpty()) {
            return false;
        }
        String quotedField = "(?<=^|%1$s) ?%2$s[^%2$s%3$s]*%2$s(?=%1$s|$)"
                .formatted(
                        Pattern.quote(delimiter), Pattern.quote(quote), escape.isEmpty() ? "" : Pattern.quote(escape));
        return line.replaceAll(quotedField, "").contains(quote);
    }

    /** What DuckDB has against a {@link NumberedCopy}, whose quotes may have taken a record over the limit. */
    static DaybreakException explain(DaybreakException refusal, DataFile file) {
        String report = String.valueOf(Throwables.getRootCause(refusal).getMessage());
        Matcher record = NUMBERED_RECORD.matcher(report);
        return new DaybreakException(
                ErrorCode.BAD_FILE,
                (record.find() ? file.line(record.group(1)) : file.name()) + ": "
                        + (report.contains("Maximum line size")
                                ? Records.TOO_LONG
                                : refusal.problem().message()),
                refusal);
    }

    private String read(Path file, String lines, String leadingColumn, TypedFields typed, int longestRecord) {
        return read(file, lines, leadingColumn, typed, longestRecord, RecordLimit.bufferFor(longestRecord));
    }

    private String read(
            Path file, String lines, String leadingColumn, TypedFields typed, int longestRecord, int buffer) {
        return ("read_csv(%s, auto_detect = false, header = false, hive_partitioning = false, compression = 'none', %s,"
                        + " delim = %s, quote = %s, escape = %s, nullstr = %s, allow_quoted_nulls = false,"
                        + " max_line_size = %s, buffer_size = %s, columns = {%s%s})")
                .formatted(
                        DuckDbSql.toRead(file),
                        lines + ", " + TypedFields.FORMATS,
                        DUCKDB.string(delimiter),
                        DUCKDB.string(quote),
                        DUCKDB.string(dump ? quote : escape),
                        DUCKDB.string(nullText),
                        longestRecord,
                        buffer,
                        leadingColumn,
                        IntStream.range(0, width)
                                .mapToObj(i -> field(i) + ": " + DUCKDB.string(typed.typeAt(i)))
                                .collect(joining(", ")));
    }
}
