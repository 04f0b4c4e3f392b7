package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import com.google.common.base.Splitter;
import dev.daybreak.engine.transfer.tidy.Row;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Detects rows that the CSV rules have joined into one value by mistake. That happens when a field begins with a quote
 * that is meant as text, and a field in a later line ends with one. It is told from a real value of several lines by
 * the fact that each of the lines would be a whole row by itself.
 */
record StrayQuotes(String delimiter, int width) {
    static final String REFUSAL =
            "a quote opens here and closes in a later line, yet each of these lines looks like a row;"
                    + " set 'quote'='' if quotes are part of the text, or 'quote'='\"' if the lines are one value";

    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final Pattern NUMBER_OR_DATE = Pattern.compile(" *[-+]?\\d[\\d.,:/ -]*");

    /** A condition in SQL that holds for any field that swallowed rows. Such a field has a whole row's delimiters. */
    String screen(String field, String lineEnd) {
        return "CASE WHEN strlen(%1$s) >= %2$s AND contains(%1$s, %3$s) THEN len(string_split(%1$s, %4$s)) >= %2$s END"
                .formatted(field, width, DUCKDB.string(lineEnd), DUCKDB.string(delimiter));
    }

    boolean swallowsRows(Row row, int column) {
        String cell = row.cells().get(column);
        if (cell == null || (cell.indexOf('\n') < 0 && cell.indexOf('\r') < 0) || (width == 1 && !hasTabs())) {
            return false;
        }
        List<String> lines = Splitter.on(LINE_END)
                .omitEmptyStrings()
                .splitToList(
                        delimiter.repeat(column) + "\"" + cell + "\"" + delimiter.repeat(row.width() - column - 1));
        return lines.stream().allMatch(line -> fieldsOf(line).size() == row.width())
                && (hasTabs() || resembleRows(lines, row, column));
    }

    /**
     * An address may have a comma in each line too. But prose has a space after it, and no number where rows have one.
     */
    private boolean resembleRows(List<String> lines, Row row, int column) {
        boolean prose = !String.valueOf(row.cells().get(column))
                .replace(delimiter + " ", "")
                .contains(delimiter);
        List<String> second = fieldsOf(lines.get(1));
        List<String> lastButOne = fieldsOf(lines.get(lines.size() - 2));
        List<Boolean> numbers = IntStream.range(0, row.width())
                .filter(i -> i != column && NUMBER_OR_DATE.matcher(row.text(i)).matches())
                .mapToObj(i -> (i < column ? second : lastButOne).get(i))
                .filter(text -> !text.isBlank())
                .map(text -> NUMBER_OR_DATE.matcher(text).matches())
                .toList();
        return numbers.isEmpty() ? !prose : numbers.contains(true);
    }

    private boolean hasTabs() {
        return delimiter.equals("\t");
    }

    private List<String> fieldsOf(String line) {
        return Splitter.on(delimiter).splitToList(line);
    }
}
