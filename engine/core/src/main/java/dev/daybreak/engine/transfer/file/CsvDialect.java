package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.daybreak.engine.transfer.stage.Source.Reading;
import dev.daybreak.engine.transfer.stage.Texts;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How DuckDB is to split text into fields, with nothing left for it to guess.
 *
 * @param quote empty if nothing is quoted
 * @param width the number of fields in each record
 */
public record CsvDialect(String delimiter, String quote, String escape, String nullText, int width) {
    private static final String ENDS_IN_LF = "new_line = '\\n'";
    private static final Pattern NUMBERED_RECORD = Pattern.compile("Original Line:\\s*(\\d+)");
    private static final Pattern FIELD_COUNT = Pattern.compile("Expected Number of Columns: \\d+ Found: (\\d+)");

    /** The name of a field in what {@link #read} gives, counting from 0. */
    public static String field(int index) {
        return "\"#" + index + "\"";
    }

    /**
     * A table function that gives the fields, as text unless they are typed. DuckDB takes the file's first line break
     * for its kind of line end, even one inside quotes.
     */
    String read(Path file, int linesToSkip, TypedFields typed) {
        return read(file, "skip = " + linesToSkip, "", typed);
    }

    /** The same for a file whose records are known to end in LF. */
    public String readOwn(Path file, TypedFields typed) {
        return read(file, ENDS_IN_LF, "", typed);
    }

    /** The same for a file with any line ends. It also gives each record's line, as {@link Reading#PLACE}. */
    String readNumbered(TextFile content, int linesToSkip, Workbench bench) {
        Path copy = new Records(delimiter, quote, escape).numberedCopy(content, linesToSkip, bench);
        return read(copy, ENDS_IN_LF, Reading.PLACE + ": 'BIGINT', ", TypedFields.NONE);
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

    /** What DuckDB has against the records of {@link #readNumbered}. */
    DaybreakException explain(DaybreakException refusal, DataFile file) {
        String report = String.valueOf(Throwables.getRootCause(refusal).getMessage());
        Matcher record = NUMBERED_RECORD.matcher(report);
        Matcher count = FIELD_COUNT.matcher(report);
        String reason = refusal.problem().message();
        if (report.contains("Invalid unicode")) {
            reason = "this is not UTF-8 text; " + TextFile.ENCODING_ADVICE;
        } else if (report.contains("Maximum line size")) {
            reason = Records.TOO_LONG;
        } else if (report.contains("unterminated quote") || report.contains("invalid state")) {
            reason = Records.BAD_QUOTE;
        } else if (count.find()) {
            // DuckDB stops counting at the first field too many.
            int found = Integer.parseInt(count.group(1)) - 1;
            reason = "expected %s fields separated by '%s', but found %s"
                    .formatted(
                            width,
                            delimiter.replace("\t", "\\t"),
                            found > width ? "more; a value that holds the delimiter needs quotes" : found);
        }
        return new DaybreakException(
                ErrorCode.BAD_FILE,
                (record.find() ? file.line(record.group(1)) : file.name()) + ": " + reason,
                refusal);
    }

    private String read(Path file, String lines, String leadingColumn, TypedFields typed) {
        return ("read_csv(%s, auto_detect = false, header = false, hive_partitioning = false, compression = 'none', %s,"
                        + " delim = %s, quote = %s, escape = %s, nullstr = %s, allow_quoted_nulls = false,"
                        + " max_line_size = %s, buffer_size = %s, columns = {%s%s})")
                .formatted(
                        Texts.path(file),
                        lines + ", " + TypedFields.FORMATS,
                        DUCKDB.string(delimiter),
                        DUCKDB.string(quote),
                        DUCKDB.string(escape),
                        DUCKDB.string(nullText),
                        Records.LONGEST,
                        2 * Records.LONGEST,
                        leadingColumn,
                        IntStream.range(0, width)
                                .mapToObj(i -> field(i) + ": " + DUCKDB.string(typed.typeAt(i)))
                                .collect(joining(", ")));
    }
}
