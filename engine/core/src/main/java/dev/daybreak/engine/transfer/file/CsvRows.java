package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.engine.transfer.tidy.Faults;
import dev.daybreak.engine.transfer.tidy.Row;
import dev.daybreak.engine.transfer.tidy.TableRules;
import dev.daybreak.engine.transfer.tidy.TotalLabel;
import dev.daybreak.engine.transfer.tidy.Treatment;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Separates the data rows of a CSV file from totals, repeated headers and the like. That work is done in Java and is
 * slow, so DuckDB first tries to read the file in place, with the cheap SQL test from {@link #screen}. Only if a row
 * needs a closer look does {@link #copy} go through the whole file and write the data rows to a clean copy.
 */
final class CsvRows {
    private final TextFile content;
    private final Header header;
    private final CsvDialect dialect;
    private final FileOptions options;
    private final Map<Column, Integer> positions;
    private final boolean spelledByUs;
    private final TableRules rules;
    private final String ends;

    /** @param spelledByUs whether Daybreak wrote the text, whose quotes and backslashes are then beyond doubt */
    CsvRows(
            TextFile content,
            Header header,
            CsvDialect dialect,
            FileOptions options,
            Map<Column, Integer> positions,
            Faults faults,
            boolean spelledByUs) {
        this.content = content;
        this.header = header;
        this.dialect = dialect;
        this.options = options;
        this.positions = positions;
        this.spelledByUs = spelledByUs;
        ends = content.ends(header.lines());
        List<String> names = header.names().given();
        rules = new TableRules(
                header.heading(content.head(), options),
                names,
                Set.copyOf(positions.values()),
                options.totals(),
                options.repeatedHeaders().orElse(mayBeValues(names) ? Treatment.REFUSE : Treatment.SKIP),
                options.footerLines(),
                options.allowTrailingDelimiters(),
                options.spellings().decimalMark().orElse(".").charAt(0),
                options.nullText(),
                dialect.delimiter(),
                faults);
    }

    /** Whether DuckDB would split the file as {@link #copy} does. A large one is asked only if its ends give cause. */
    boolean splitAlikeInPlace(Workbench bench) {
        if (spelledByUs || !(content.isSmall() || StrictSyntax.isAtRisk(ends, dialect))) {
            return true;
        }
        try (InputStream in = bench.open(content.path())) {
            return new StrictSyntax(dialect, header.lines(), !options.allowTrailingDelimiters()).holdsFor(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The SQL for whether a row that DuckDB reads in place needs {@link #copy}. */
    String screen() {
        List<String> texts = IntStream.range(0, dialect.width())
                .filter(position -> !refusesWords(position))
                .mapToObj(CsvDialect::field)
                .toList();
        List<String> screens = new ArrayList<>(junctionScreens());
        if (!texts.isEmpty()) {
            screens.addAll(textScreens(texts));
        }
        return screens.isEmpty() ? "FALSE" : String.join(" OR ", screens);
    }

    /** A table function that gives the data rows and their lines, with one field for each of the header's names. */
    String copy(Workbench bench) {
        Path copy = bench.temporaryFile();
        Set<Long> totals = write(copy, Set.of(), bench);
        if (!totals.isEmpty()) {
            write(copy, totals, bench);
        }
        return NumberedCopy.read(copy, rules.names().size());
    }

    /**
     * A report with totals has one at its top or its end. A total elsewhere leaves its other cells of text unfilled.
     */
    private List<String> textScreens(List<String> texts) {
        List<String> ofAnyRow = new ArrayList<>();
        List<String> ofOddRows = new ArrayList<>();
        String lineEnd = content.endsLinesInCr() ? "\r" : "\n";
        doubts().ifPresent(doubts -> texts.forEach(field -> {
            ofAnyRow.addAll(doubts.screens(field, lineEnd, this::mayHold));
            doubts.guardScreen(field).filter(unused -> mayHold("'")).ifPresent(ofOddRows::add);
        }));
        if (options.totals() != Treatment.LOAD) {
            String hasLabel = "regexp_matches(concat_ws(chr(10), %s), %s)"
                    .formatted(String.join(", ", texts), DUCKDB.string(TotalLabel.PATTERN));
            if (TotalLabel.occursIn(ends)) {
                ofAnyRow.add(hasLabel);
            } else if (!content.isTiny()) {
                // Searching every row would slow a large load by a fifth.
                (content.isSmall() || texts.size() == 1 ? ofAnyRow : ofOddRows).add(hasLabel);
            }
        }
        if (!ofOddRows.isEmpty()) {
            // Empty text, a dash and an apostrophe all sort before the digits, so one comparison settles most cells.
            ofAnyRow.add("CASE WHEN %s THEN FALSE ELSE %s END"
                    .formatted(
                            texts.stream().map("%s >= '0'"::formatted).collect(joining(" AND ")),
                            String.join(" OR ", ofOddRows)));
        }
        return ofAnyRow;
    }

    /** A joined export shows by its header, or else by its byte-order mark. */
    private List<String> junctionScreens() {
        List<String> screens = new ArrayList<>();
        if (!refusesWords(0) && mayHold("\ufeff")) {
            screens.add("starts_with(%s, chr(65279))".formatted(CsvDialect.field(0)));
        }
        List<String> labels = rules.heading().labels();
        boolean headerFailsAsData = IntStream.range(0, dialect.width()).anyMatch(this::refusesWords)
                && labels.stream().noneMatch(label -> label.matches("[\\d\\W]*"));
        if (!headerFailsAsData && rules.repeatedHeaders() != Treatment.LOAD) {
            IntStream.range(0, Math.min(labels.size(), dialect.width()))
                    .filter(position -> !labels.get(position).isEmpty())
                    .limit(2)
                    .forEach(position -> screens.add(labelScreen(position)));
        }
        return screens;
    }

    /** A row of data may well repeat a single word, or letters and numbers such as A, B, C or 0, 1, 2. */
    private static boolean mayBeValues(List<String> names) {
        return names.size() == 1 || names.stream().allMatch(name -> name.strip().matches("[A-Za-z]|\\d*"));
    }

    private boolean mayHold(String text) {
        return !content.isTiny() || ends.contains(text);
    }

    /** The comparisons spare the search for a field that begins with a digit, as no label does but a year. */
    private String labelScreen(int position) {
        List<String> essences = rules.heading().essences();
        String field = "CAST(" + CsvDialect.field(position) + " AS VARCHAR)";
        String isLabel = "regexp_full_match(%s, %s)".formatted(field, DUCKDB.string(Names.anySpelling(essences)));
        return essences.stream().anyMatch(essence -> Character.isDigit(essence.charAt(0)))
                ? isLabel
                : "CASE WHEN %1$s < '0' OR %1$s >= ':' THEN %2$s END".formatted(field, isLabel);
    }

    private Optional<TextDoubts> doubts() {
        return spelledByUs ? Optional.empty() : Optional.of(new TextDoubts(options, dialect, rules.faults()));
    }

    /** A word in such a field fails the reading in place anyway. */
    private boolean refusesWords(int position) {
        return positions.entrySet().stream()
                .filter(entry -> entry.getValue() == position)
                .map(entry -> entry.getKey().type())
                .anyMatch(type -> type.isNumeric() || type.isTemporal());
    }

    private Set<Long> write(Path copy, Set<Long> leftOut, Workbench bench) {
        Optional<TextDoubts> watch = doubts();
        try (var out = new NumberedCopy(copy)) {
            return rules.read(action -> read(watch, action, bench), row -> {
                if (!leftOut.contains(row.line())) {
                    out.write(row);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(Optional<TextDoubts> watch, Consumer<Row> action, Workbench bench) {
        try {
            content.forEachRecord(dialect, header.lines(), rules.faults(), bench, (row, records) -> {
                if (!isEmpty(row) && !endsCopy(row, records)) {
                    watch.ifPresent(each -> each.check(row, records));
                    action.accept(row);
                }
            });
        } catch (DaybreakException fault) {
            throw watch.map(each -> each.explain(fault)).orElse(fault);
        }
        watch.ifPresent(TextDoubts::conclude);
    }

    /** PostgreSQL's dumps close a table's rows with a backslash and a point. */
    private boolean endsCopy(Row row, Records records) {
        return options.dump()
                && options.quote().isEmpty()
                && row.cells().equals(List.of("."))
                && !records.wasBare(0)
                && !dialect.delimiter().startsWith(".");
    }

    /** Where NULL has a text of its own, a row of NULLs is no empty row. A dump's empty line is one empty string. */
    private boolean isEmpty(Row row) {
        if (options.keepsBlankRows()) {
            return row.width() < dialect.width() && row.isBlank();
        }
        return row.isBlank()
                && (options.nullText().isEmpty() || row.cells().stream().allMatch(Objects::nonNull));
    }
}
