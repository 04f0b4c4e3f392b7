package dev.daybreak.engine.transfer.file;

import dev.daybreak.engine.transfer.stage.Formulas;
import dev.daybreak.engine.transfer.tidy.Faults;
import dev.daybreak.engine.transfer.tidy.Row;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Refuses a file that is valid CSV but may well mean something else than CSV's rules make of it. It watches for a
 * database's dump ({@link DumpSigns}), for rows joined by {@link StrayQuotes stray quotes}, and for the apostrophes
 * that an export puts before {@link Formulas formulas}. Each refusal names the property that settles the doubt.
 */
final class TextDoubts {
    private static final String GUARDED =
            "a value has the apostrophe that an export puts before a formula; set 'spreadsheet.safe'='true' to take it"
                    + " off again, or 'spreadsheet.safe'='false' to load it as it stands";

    private final FileOptions options;
    private final Faults faults;
    private final DumpSigns dumpSigns;
    private final StrayQuotes strayQuotes;
    private final boolean watchesQuotes;
    private final boolean watchesGuards;

    TextDoubts(FileOptions options, CsvDialect dialect, Faults faults) {
        this.options = options;
        this.faults = faults;
        dumpSigns = new DumpSigns(options, dialect.delimiter(), faults);
        strayQuotes = new StrayQuotes(dialect.delimiter(), dialect.width());
        watchesQuotes = !options.quote().isEmpty()
                && !options.dump()
                && !options.named().contains(Option.QUOTE)
                && !options.named().contains(Option.USE_QUOTE);
        watchesGuards = options.guardsFormulas();
    }

    /**
     * Conditions in SQL, of which one holds for any field that {@link #check} would refuse, but for its guard.
     *
     * @param mayHold whether the file may hold some text. Planning a condition takes longer than reading a tiny file.
     */
    List<String> screens(String field, String lineEnd, Predicate<String> mayHold) {
        List<String> screens = new ArrayList<>();
        if (mayHold.test("\\") || mayHold.test("NULL")) {
            screens.addAll(dumpSigns.screens(field));
        }
        if (watchesQuotes && mayHold.test(options.quote())) {
            screens.add(strayQuotes.screen(field, lineEnd));
        }
        if (options.dump()) {
            screens.add(
                    "contains(%s, chr(%s))".formatted(field, options.escape().codePointAt(0)));
        }
        return screens;
    }

    /** A condition in SQL that holds for any field with a formula's guard, if that matters. */
    Optional<String> guardScreen(String field) {
        return watchesGuards ? Optional.of(Formulas.mayBeGuarded(field)) : Optional.empty();
    }

    /** Looks at the record that was read last, and takes the guards off its formulas if the statement asks for that. */
    void check(Row row, Records records) {
        for (int column = 0; column < row.width(); column++) {
            String cell = row.cells().get(column);
            dumpSigns.see(row.line(), cell, records.wasBare(column));
            if (watchesQuotes && strayQuotes.swallowsRows(row, column)) {
                throw faults.at(row.line(), StrayQuotes.REFUSAL);
            }
            String original = cell == null || !watchesGuards ? cell : Formulas.unguard(cell);
            if (original != null && !original.equals(cell)) {
                if (options.spreadsheetSafe().isEmpty()) {
                    throw faults.at(row.line(), GUARDED);
                }
                row.cells().set(column, original);
            }
        }
    }

    /** An escaped delimiter or line end first shows as a row of the wrong width. */
    DaybreakException explain(DaybreakException fault) {
        String message = fault.problem().message();
        return dumpSigns.sawEscapes() && !message.contains("'dump'")
                ? new DaybreakException(ErrorCode.BAD_FILE, message + "; " + DumpSigns.ADVICE, fault)
                : fault;
    }

    /** Refuses escapes, now that nothing more can show them to be text. */
    void conclude() {
        dumpSigns.conclude();
    }
}
