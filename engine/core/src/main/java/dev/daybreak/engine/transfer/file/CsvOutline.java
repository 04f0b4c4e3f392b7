package dev.daybreak.engine.transfer.file;

import com.google.common.collect.Lists;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.tidy.Row;
import dev.daybreak.engine.transfer.tidy.SecondHeader;
import dev.daybreak.engine.transfer.tidy.Widths;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The layout of a CSV file, guessed from its first lines: delimiter, title lines and header. It is used to propose a
 * table for a file. When the table is known, {@link Header} finds the header by the columns' names instead.
 *
 * @param titles how many lines stand above the header, or above the data if there is no header
 * @param hasSecondRow whether the header goes on in a row of units or translations
 * @param labels the header's fields; empty ones if there is no header
 */
record CsvOutline(String delimiter, int titles, boolean hasHeader, boolean hasSecondRow, List<String> labels) {
    /** A number or a date. A year may well head a column. */
    private static final Pattern VALUE =
            Pattern.compile("(?!(19|20)\\d\\d$)-?\\d+([.,]\\d+)?|\\d{4}[-/]\\d\\d?[-/]\\d\\d?.*");

    /** @param mayLackHeader false if the user has said whether there is one */
    static CsvOutline of(List<String> head, FileOptions options, Format format, boolean mayLackHeader) {
        String delimiter = options.delimiter()
                .orElseGet(() -> Stream.of(format.delimiter(), "\t", ";", "|", ",", "\u0001")
                        .max(Comparator.comparingLong((String each) -> regularLines(split(head, each, options)))
                                .thenComparingInt(each -> usualWidth(split(head, each, options))))
                        .orElseThrow());
        List<List<String>> lines = split(head, delimiter, options);
        int width = usualWidth(lines);
        int first = options.headerLines()
                .map(above -> Math.max(0, Math.min(above, lines.size()) - 1))
                .map(last -> last > 0 && !isTitle(lines.get(last - 1), width) && opensHeader(lines, last - 1)
                        ? last - 1
                        : last)
                .orElseGet(() -> IntStream.range(0, lines.size())
                        .filter(i -> !isTitle(lines.get(i), width))
                        .findFirst()
                        .orElse(0));
        List<String> fields = lines.get(first);
        boolean hasHeader = options.headerLines()
                .map(above -> above > 0)
                .orElse(!mayLackHeader || fields.stream().map(String::strip).noneMatch(VALUE.asMatchPredicate()));
        if (!hasHeader) {
            return new CsvOutline(delimiter, first, false, false, Collections.nCopies(fields.size(), ""));
        }
        boolean twoRows =
                options.headerLines().map(above -> above > first + 1).orElse(true) && opensHeader(lines, first);
        return new CsvOutline(
                delimiter, first, true, twoRows, withoutEmptyEnd(fields, lines.subList(first + 1, lines.size())));
    }

    private static boolean opensHeader(List<List<String>> lines, int header) {
        List<Row> rows = IntStream.range(header + 1, lines.size())
                .mapToObj(index -> new Row(index + 1L, new ArrayList<>(lines.get(index))))
                .toList();
        return SecondHeader.opens(rows, lines.get(header));
    }

    /** A delimiter at the end of the header makes no column, unless rows have values there. */
    private static List<String> withoutEmptyEnd(List<String> labels, List<List<String>> rows) {
        int used = rows.stream()
                .flatMapToInt(row ->
                        IntStream.range(0, row.size()).filter(i -> !row.get(i).isBlank()))
                .max()
                .orElse(0);
        return labels.subList(0, Widths.expected(labels, used + 1));
    }

    /** Whether some column cannot be found by its name. */
    boolean needsPositions() {
        var names = new Names(labels);
        return !names.missing(
                        Lists.transform(names.asColumnNames(), name -> new Column(name, DataType.Primitive.STRING)))
                .isEmpty();
    }

    /** Adds the properties without which LOAD would not find these columns, and tells what was assumed. */
    void explain(Map<String, String> properties, Consumer<String> notes) {
        if (titles > 0) {
            notes.accept("The first " + (titles == 1 ? "line is" : titles + " lines are")
                    + " taken for a title, and not loaded.");
        }
        if (!hasHeader && !properties.containsKey(Option.HEADER.key())) {
            notes.accept(
                    "Line " + (titles + 1) + " looks like data. If it is the header, give --property header=true.");
        }
        if (hasSecondRow && !properties.containsKey(Option.HEADER_LINES.key())) {
            notes.accept(
                    "Line %s is taken for a second row of the header, and not loaded. If it is data, give --property header.lines=%s."
                            .formatted(titles + 2, titles + 1));
        }
        boolean byPosition = needsPositions();
        if (byPosition && !hasHeader && titles == 0) {
            properties.put(Option.HEADER.key(), "false");
        } else if (byPosition || hasSecondRow) {
            properties.put(
                    Option.HEADER_LINES.key(), Integer.toString(titles + (hasSecondRow ? 2 : hasHeader ? 1 : 0)));
        }
        if ((byPosition && !delimiter.equals(OpenSheet.DELIMITER)) || delimiter.equals("\u0001")) {
            // The statement is printed in a comment, where a control character would not survive.
            properties.put(
                    Option.DELIMITER.key(), delimiter.replace("\t", "\\t").replace("\u0001", "\\001"));
        }
    }

    /** A spreadsheet pads a title with delimiters. In a narrow file, such a line may as well be a row. */
    private static boolean isTitle(List<String> fields, int width) {
        long filled = fields.stream().filter(field -> !field.isBlank()).count();
        return filled == 0
                || (fields.size() == width
                        ? filled == 1 && width > 2
                        : fields.size() < width && filled <= (width + 1) / 2);
    }

    private static List<List<String>> split(List<String> head, String delimiter, FileOptions options) {
        var dialect = CsvDialect.ofHead(delimiter, options);
        return head.stream()
                .map(line -> line.isBlank() ? List.<String>of() : dialect.fieldsOf(line))
                .toList();
    }

    /** How many lines have the usual number of fields, if that is several. */
    private static long regularLines(List<List<String>> lines) {
        int width = usualWidth(lines);
        return width == 1
                ? 0
                : lines.stream().filter(line -> line.size() == width).count();
    }

    private static int usualWidth(List<List<String>> lines) {
        List<Integer> widths =
                lines.stream().map(List::size).filter(width -> width > 0).toList();
        return widths.stream()
                .max(Comparator.comparing((Integer width) -> Collections.frequency(widths, width))
                        .thenComparing(width -> width))
                .orElse(1);
    }
}
