package dev.daybreak.engine.transfer.file;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.tidy.Heading;
import dev.daybreak.engine.transfer.tidy.Row;
import dev.daybreak.engine.transfer.tidy.SecondHeader;
import dev.daybreak.engine.transfer.tidy.Widths;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * The header of a CSV file that is loaded into a known table: where the data starts, its delimiter, and its columns.
 *
 * @param lines how many lines precede the data
 * @param text the header's line, or nothing if columns go by position
 * @param names of the file's columns; the table's own where they go by position
 */
record Header(int lines, String text, String delimiter, Names names) {
    /** The header is the first line that names the most of the table's columns, so a title above it does no harm. */
    static Header find(List<String> head, Wanted wanted) {
        FileOptions options = wanted.options();
        String usual = options.usualDelimiter(wanted.file().name());
        int searched = Math.min(head.size(), options.headerLines().orElse(head.size()));
        Header best = new Header(1, "", usual, new Names(List.of()));
        for (int index = 0; index < searched && !best.namesAll(wanted); index++) {
            if (!head.get(index).isBlank()) {
                Header header = split(index + 1, head.get(index), usual, wanted);
                best = best.text.isEmpty() || header.found(wanted) > best.found(wanted) ? header : best;
            }
        }
        if (wanted.isSatisfiedBy(best.names)) {
            if (options.headerLines().isEmpty() && best.hasSecondRow(head, options)) {
                throw wanted.file()
                        .refusal(("has what looks like a second row of the header in %s %s; set 'header.lines'='%2$s'"
                                        + " to leave it out, or 'header.lines'='%3$s' if it is data")
                                .formatted(
                                        options.formatOf(wanted.file().name()).lineWord(), best.lines + 1, best.lines));
            }
            return new Header(options.headerLines().orElse(best.lines), best.text, best.delimiter, best.names);
        }
        if (options.headerLines().isPresent() && best.names.agreesWithOrderOf(wanted.columns())) {
            Names own = new Names(wanted.columns().stream().map(Column::name).toList());
            int lines = options.headerLines().get();
            return new Header(lines, "", byWidth(head, lines, usual, wanted), own);
        }
        throw best.refusal(wanted, head);
    }

    /** What stands above the data. */
    Heading heading(List<String> head, FileOptions options) {
        return Heading.of(
                CsvDialect.ofHead(delimiter, options).rowsOf(head, 0, lines),
                text.isEmpty() ? 0 : head.indexOf(text) + 1);
    }

    /** How many fields the records have. */
    int width(List<String> head, FileOptions options) {
        return CsvDialect.ofHead(delimiter, options).rowsOf(head, lines, lines + 1).stream()
                .map(first -> Widths.expected(names.given(), first.width()))
                .findFirst()
                .orElse(names.given().size());
    }

    /** Whether the file has spaces after its delimiters, as one typed by hand may. */
    boolean isPadded(String quote) {
        return names.given().size() > 1
                && !names.given().get(1).isEmpty()
                && names.given().stream()
                        .skip(1)
                        .allMatch(name -> name.isEmpty()
                                || name.startsWith(" ")
                                || text.contains(delimiter + " " + quote + name));
    }

    /** Whether the file quotes everything, so that {@code ""} is its only way to write NULL. */
    boolean quotesAll(String quote) {
        String quoted = names.given().stream()
                .filter(name -> !name.isEmpty())
                .collect(joining(quote + delimiter + quote, quote, quote));
        String all = names.given().stream().collect(joining(quote + delimiter + quote, quote, quote));
        return !quote.isEmpty() && (text.equals(all) || text.equals(quoted + delimiter));
    }

    /**
     * Unless the statement names it, the delimiter is the one that brings out the most columns, then the most fields.
     */
    private static Header split(int line, String text, String usual, Wanted wanted) {
        FileOptions options = wanted.options();
        return delimiters(usual, options)
                .map(delimiter -> new Header(
                        line,
                        text,
                        delimiter,
                        new Names(CsvDialect.ofHead(delimiter, options).fieldsOf(text))))
                .max(comparingInt((Header header) -> header.found(wanted))
                        .thenComparingInt(header -> header.names.given().size()))
                .orElseThrow();
    }

    /**
     * Without names to go by, it is the one that splits each of the first rows into the table's columns. If several do,
     * Hive's wins, since values hold commas far more often than that.
     */
    private static String byWidth(List<String> head, int lines, String usual, Wanted wanted) {
        return delimiters(usual, wanted.options())
                .filter(delimiter -> wanted.columns().size() > 1
                        && CsvDialect.ofHead(delimiter, wanted.options()).rowsOf(head, lines, lines + 3).stream()
                                .allMatch(row -> row.width() == wanted.columns().size()))
                .max(comparing(MaxComputeFiles.HIVE_DELIMITER::equals))
                .orElse(usual);
    }

    private static Stream<String> delimiters(String usual, FileOptions options) {
        return (options.delimiter().isPresent()
                        ? Stream.of(usual)
                        : Stream.of(usual, ",", ";", "\t", "|", MaxComputeFiles.HIVE_DELIMITER))
                .distinct()
                .filter(delimiter -> !delimiter.equals(options.quote()));
    }

    private boolean hasSecondRow(List<String> head, FileOptions options) {
        List<Row> rows = CsvDialect.ofHead(delimiter, options).rowsOf(head, lines, head.size());
        return !rows.isEmpty() && rows.get(0).line() == lines + 1 && SecondHeader.opens(rows, names.given());
    }

    private boolean namesAll(Wanted wanted) {
        return !text.isEmpty() && names.missing(wanted.columns()).isEmpty();
    }

    private int found(Wanted wanted) {
        return wanted.columns().size() - names.missing(wanted.columns()).size();
    }

    private DaybreakException refusal(Wanted wanted, List<String> head) {
        if (found(wanted) > 0) {
            String line = wanted.options().formatOf(wanted.file().name()).lineWord();
            return wanted.lacking(
                    names,
                    "the header in " + line + " " + lines + " of "
                            + wanted.file().name());
        }
        if (head.stream().anyMatch(line -> line.contains("\0") || line.contains("\ufffd"))) {
            return wanted.file().refusal("is not UTF-8 text; " + TextFile.ENCODING_ADVICE);
        }
        return wanted.file()
                .refusal(
                        "has no header: it has " + names.describeMissing(wanted.columns())
                                + "; to match columns by position, set 'header'='false', or 'header.lines'='1' to skip a line first");
    }
}
