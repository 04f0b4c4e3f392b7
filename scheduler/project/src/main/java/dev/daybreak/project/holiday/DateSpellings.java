package dev.daybreak.project.holiday;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways to read a date. They differ only for numbers that end in the year, such as 01/10/2022. */
enum DateSpellings {
    DAY_FIRST("d M uuuu"),
    MONTH_FIRST("M d uuuu");

    private static final List<DateTimeFormatter> UNMISTAKABLE = Stream.of(
                    "uuuuMMdd",
                    "uuuu M d",
                    "uuuu MMM d",
                    "d MMM uuuu",
                    "d MMMM uuuu",
                    "d MMM uu",
                    "[EEEE ][EEE ]MMM d uuuu",
                    "[EEEE ][EEE ]MMMM d uuuu",
                    "[EEEE ][EEE ]d MMMM uuuu")
            .map(DateSpellings::formatter)
            .toList();

    /** A spreadsheet adds this to a date whose cell is formatted with a time. */
    private static final Pattern MIDNIGHT = Pattern.compile("(?i)[ T](0?0:00(:00(\\.0+)?)?Z?|12:00(:00)? AM)$");

    private static final Pattern SEPARATORS = Pattern.compile("[-/., 年月日\\p{Pd}]+");

    /** A date in a cell that has lost its format shows as the number of days since this one. */
    private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);

    private static final Pattern DAY_NUMBER = Pattern.compile("[3-6]\\d{4}");

    private final DateTimeFormatter yearLast;

    DateSpellings(String yearLast) {
        this.yearLast = formatter(yearLast);
    }

    Optional<LocalDate> read(String cell) {
        if (DAY_NUMBER.matcher(cell).matches()) {
            return Optional.of(SPREADSHEET_EPOCH.plusDays(Long.parseLong(cell)));
        }
        String parts = SEPARATORS
                .matcher(MIDNIGHT.matcher(cell).replaceFirst(""))
                .replaceAll(" ")
                .strip();
        return Stream.concat(UNMISTAKABLE.stream(), Stream.of(yearLast))
                .flatMap(format -> parse(parts, format).stream())
                .findFirst();
    }

    static boolean isDate(String cell) {
        return Stream.of(values()).anyMatch(order -> order.read(cell).isPresent());
    }

    private static Optional<LocalDate> parse(String text, DateTimeFormatter format) {
        try {
            return Optional.of(LocalDate.parse(text, format));
        } catch (DateTimeParseException anotherSpelling) {
            return Optional.empty();
        }
    }

    private static DateTimeFormatter formatter(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
