package dev.daybreak.project.holiday;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.holiday.HolidayRows.Row;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads the file that {@code holidays} in the configuration names. */
public final class HolidayFile {
    private static final int MOST_BYTES = 1 << 20;
    private static final Map<String, Holidays.Kind> KINDS =
            Map.of("holiday", Holidays.Kind.HOLIDAY, "workday", Holidays.Kind.WORKDAY);
    private static final DateTimeFormatter IN_WORDS = DateTimeFormatter.ofPattern("d MMMM", Locale.US);

    private final Consumer<Problem> problems;
    private final NavigableMap<LocalDate, Holidays.Kind> listed = new TreeMap<>();
    private final Map<LocalDate, Integer> lines = new HashMap<>();

    private HolidayFile(Consumer<Problem> problems) {
        this.problems = problems;
    }

    /** Reports every fault, and returns the dates that could be read. */
    public static Holidays read(ProjectConfig config, Consumer<Problem> problems) {
        return config.holidaysFile()
                .map(file -> read(file, config.nameOf(file), config.encoding(), problems))
                .orElse(Holidays.NONE);
    }

    /** @param path what messages call the file */
    public static Holidays read(Path file, String path, Charset encoding, Consumer<Problem> problems) {
        HolidayFile reader = new HolidayFile(problems);
        try {
            List<Row> rows = new HolidayRows(path, text(file, path, encoding)).rows();
            if (rows.isEmpty()) {
                throw refusal(path, "this file lists no date; add some, or remove holidays from daybreak.yml");
            }
            DateSpellings spelling = spellingOf(rows);
            rows.forEach(row -> reader.add(row, spelling));
        } catch (DaybreakException unreadable) {
            problems.accept(unreadable.problem());
        }
        return new Holidays(path, reader.listed);
    }

    /** Bytes that do not fit the encoding do no harm in a name, and anywhere else they spoil a cell that is checked. */
    private static String text(Path file, String path, Charset encoding) {
        if (!Files.isRegularFile(file)) {
            throw refusal(path, "there is no such file, which holidays in daybreak.yml names");
        }
        try (BOMInputStream in = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw refusal(path, "this file is over 1 MB, which no list of holidays is");
            }
            return new String(bytes, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding);
        } catch (IOException e) {
            throw refusal(path, "cannot read this file: " + e);
        }
    }

    /** One date such as 25/12/2022 settles the order for the whole file. Without one, nothing is guessed. */
    private static DateSpellings spellingOf(List<Row> rows) {
        Optional<DateSpellings> proven = rows.stream()
                .map(row -> row.date().text())
                .filter(cell -> DateSpellings.DAY_FIRST.read(cell).isPresent()
                        != DateSpellings.MONTH_FIRST.read(cell).isPresent())
                .findFirst()
                .map(cell -> DateSpellings.DAY_FIRST.read(cell).isPresent()
                        ? DateSpellings.DAY_FIRST
                        : DateSpellings.MONTH_FIRST);
        if (proven.isEmpty()) {
            rows.forEach(row -> requireOneMeaning(row.date()));
        }
        return proven.orElse(DateSpellings.DAY_FIRST);
    }

    private static void requireOneMeaning(Located cell) {
        Optional<LocalDate> dayFirst = DateSpellings.DAY_FIRST.read(cell.text());
        Optional<LocalDate> monthFirst = DateSpellings.MONTH_FIRST.read(cell.text());
        if (!dayFirst.equals(monthFirst)) {
            throw cell.refusal(
                    ErrorCode.BAD_FILE,
                    "%s may be %s or %s; write dates with the year first, as in 2022-10-01"
                            .formatted(
                                    cell.text(),
                                    IN_WORDS.format(dayFirst.orElseThrow()),
                                    IN_WORDS.format(monthFirst.orElseThrow())));
        }
    }

    private void add(Row row, DateSpellings spelling) {
        Located cell = row.date();
        Optional<LocalDate> date = spelling.read(cell.text());
        Holidays.Kind kind = KINDS.get(row.kind());
        if (date.isEmpty()) {
            problems.accept(cell.error(ErrorCode.BAD_FILE, whyNoDate(cell.text())));
        } else if (kind == null) {
            problems.accept(cell.error(
                    ErrorCode.BAD_FILE,
                    "expected the kind holiday or workday, but found " + orNothing(row.kind())
                            + Suggestions.didYouMean(row.kind(), KINDS.keySet())));
        } else {
            add(cell, date.get(), kind);
        }
    }

    private void add(Located cell, LocalDate date, Holidays.Kind kind) {
        lines.putIfAbsent(date, cell.position().line());
        if (listed.computeIfAbsent(date, unlisted -> kind) != kind) {
            problems.accept(cell.error(
                    ErrorCode.BAD_FILE,
                    "%s is both a holiday and a workday; see also line %d".formatted(date, lines.get(date))));
        } else if (kind == Holidays.Kind.WORKDAY && !Holidays.isWeekend(date)) {
            problems.accept(cell.warning(
                    ErrorCode.BAD_FILE,
                    String.format(
                            Locale.US,
                            "%tF is a %<tA, which is worked anyway; workday is for weekends, so check the date",
                            date)));
        }
    }

    private static String whyNoDate(String cell) {
        if (DateSpellings.isDate(cell)) {
            return cell + " has day and month in another order than the dates above; write the year first";
        }
        return "expected one date with its whole year, such as 2022-10-01, but found " + orNothing(cell)
                + (cell.indexOf('\ufffd') >= 0 ? "; save the file as CSV UTF-8" : "");
    }

    private static String orNothing(String cell) {
        return cell.isEmpty() ? "nothing" : cell;
    }

    private static DaybreakException refusal(String path, String message) {
        return new DaybreakException(Problem.error(path, Position.NONE, ErrorCode.BAD_FILE, message));
    }
}
