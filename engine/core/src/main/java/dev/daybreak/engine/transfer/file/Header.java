package dev.daybreak.engine.transfer.file;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Texts;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.text.StringTokenizer;

/**
 * What the top of a CSV file says about the rest.
 *
 * @param lines how many lines precede the data
 * @param text the header's line, or nothing if columns go by position
 * @param names of the file's columns; the table's own where they go by position
 */
record Header(int lines, String text, String delimiter, Names names) {
    /** The header is the first line that names the table's columns, so a title above it does no harm. */
    static Header find(TextFile content, Wanted wanted, Workbench bench) {
        FileOptions options = wanted.options();
        String usual = options.delimiter()
                .orElse(options.formatOf(wanted.file().name()).delimiter());
        List<String> head = content.head();
        List<String> searched =
                head.subList(0, Math.min(head.size(), options.headerLines().orElse(head.size())));
        Header best = new Header(1, "", usual, new Names(List.of()));
        for (int index : likeliest(searched, wanted.columns())) {
            Header header = split(index, searched.get(index), usual, options);
            if (!header.names.missing(wanted.columns()).isEmpty()
                    && options.delimiter().isEmpty()) {
                header = split(
                        index, header.text, sniffDelimiter(header.text, bench).orElse(usual), options);
            }
            if (best.text.isEmpty() || header.found(wanted) > best.found(wanted)) {
                best = header;
            }
            if (best.found(wanted) == wanted.columns().size()) {
                break;
            }
        }
        if (wanted.isSatisfiedBy(best.names)) {
            return new Header(options.headerLines().orElse(best.lines), best.text, best.delimiter, best.names);
        }
        if (options.headerLines().isPresent() && best.names.agreesWithOrderOf(wanted.columns())) {
            Names own = new Names(wanted.columns().stream().map(Column::name).toList());
            return new Header(options.headerLines().get(), "", usual, own);
        }
        throw best.refusal(wanted, head);
    }

    /** Whether the file has spaces after its delimiters, as one typed by hand may. */
    boolean isPadded() {
        return names.given().size() > 1
                && names.given().stream().skip(1).allMatch(name -> name.startsWith(" ") || name.isEmpty())
                && !names.given().get(1).isEmpty();
    }

    /** Whether the file quotes everything, so that {@code ""} is its only way to write NULL. */
    boolean quotesAll(String quote) {
        return !quote.isEmpty()
                && text.equals(names.given().stream().collect(joining(quote + delimiter + quote, quote, quote)));
    }

    private int found(Wanted wanted) {
        return wanted.columns().size() - names.missing(wanted.columns()).size();
    }

    private DaybreakException refusal(Wanted wanted, List<String> head) {
        if (found(wanted) > 0) {
            return wanted.lacking(
                    names,
                    "the header in line " + lines + " of " + wanted.file().name());
        }
        if (head.stream().anyMatch(line -> line.contains("\0") || line.contains("\ufffd"))) {
            return wanted.file().refusal("is not UTF-8 text; " + TextFile.ENCODING_ADVICE);
        }
        return wanted.file()
                .refusal(
                        "has no header: it has " + names.describeMissing(wanted.columns())
                                + "; to match columns by position, set 'header'='false', or 'header.lines'='1' to skip a line first");
    }

    /** The indexes of the lines that mention the most column names. */
    private static List<Integer> likeliest(List<String> lines, List<Column> columns) {
        List<String> names =
                columns.stream().map(column -> Names.essence(column.name())).toList();
        List<Long> mentions = lines.stream()
                .map(line -> line.isBlank()
                        ? -1
                        : names.stream().filter(Names.essence(line)::contains).count())
                .toList();
        long most = mentions.stream().max(Comparator.naturalOrder()).orElse(0L);
        return IntStream.range(0, lines.size())
                .filter(index -> mentions.get(index) == most)
                .limit(most > 0 ? lines.size() : 1)
                .boxed()
                .toList();
    }

    private static Header split(int index, String line, String delimiter, FileOptions options) {
        StringTokenizer cells = new StringTokenizer(line, delimiter).setIgnoreEmptyTokens(false);
        if (!options.quote().isEmpty()) {
            cells.setQuoteChar(options.quote().charAt(0));
        }
        List<String> names =
                cells.getTokenList().stream().map(Strings::nullToEmpty).toList();
        return new Header(index + 1, line, delimiter, new Names(names));
    }

    /** DuckDB is shown the one line, since titles and decimal commas around it mislead its sniffer. */
    private static Optional<String> sniffDelimiter(String line, Workbench bench) {
        Path sample = Disk.unchecked(() -> Files.writeString(bench.temporaryFile(), line + "\n"));
        try {
            String sniff = "SELECT Delimiter FROM sniff_csv(" + Texts.path(sample) + ", all_varchar = true)";
            return Optional.ofNullable(bench.duckDb().texts(sniff).get(0).get(0));
        } catch (DaybreakException noCsv) {
            return Optional.empty();
        }
    }
}
