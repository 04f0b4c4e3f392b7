package dev.daybreak.sql.prune;

import dev.daybreak.sql.type.DataType;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Evaluates date functions such as {@code dateadd} for {@link Constants}. It handles only the formats and units whose
 * result is certain to match the engines', since a wrong value would prune a partition that is needed.
 */
final class DateFolding {
    private static final Pattern FORMAT_PART = Pattern.compile("yyyy|mm|MM|dd|hh|HH|mi|ss|[-/: 0-9]");
    /** What DATE_FORMAT reads alike with and without Hive compatibility. */
    private static final Pattern JAVA_FORMAT = Pattern.compile("(yyyy|MM|dd|HH|[-/: 0-9])+");

    private static final long LONGEST_SHIFT = 100_000;
    private static final int LONGEST_FORMAT = 40;

    private DateFolding() {}

    static String standardFormat(DataType type) {
        return type == DataType.Primitive.DATE ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mi:ss";
    }

    static Optional<Object> call(String function, List<Object> arguments) {
        String last = arguments.get(arguments.size() - 1).toString();
        if (function.equals("to_date") && arguments.size() == 2) {
            return parse(arguments.get(0).toString(), last).map(time -> time);
        }
        return time(arguments.get(0)).flatMap(time -> switch (function + "/" + arguments.size()) {
            case "to_char/2" -> arguments.get(0) instanceof String ? Optional.empty() : format(time, last);
            case "date_format/2" ->
                format(time, last).filter(text -> JAVA_FORMAT.matcher(last).matches());
            case "to_date/1" -> Optional.of(time.truncatedTo(ChronoUnit.DAYS));
            case "dateadd/3" -> unit(last).flatMap(unit -> shifted(time, arguments.get(1), 1, unit));
            case "date_add/2" -> shifted(time, arguments.get(1), 1, ChronoUnit.DAYS);
            case "date_sub/2" -> shifted(time, arguments.get(1), -1, ChronoUnit.DAYS);
            case "add_months/2" -> shifted(time, arguments.get(1), 1, ChronoUnit.MONTHS);
            case "datetrunc/2" -> unit(last).map(unit -> truncated(time, unit));
            case "lastday/1", "last_day/1" ->
                Optional.of(time.truncatedTo(ChronoUnit.DAYS).with(TemporalAdjusters.lastDayOfMonth()));
            default -> Optional.empty();
        });
    }

    static Optional<String> format(LocalDateTime time, String format) {
        boolean fourDigits = time.getYear() >= 1000 && time.getYear() <= 9999;
        return formatter(format).filter(formatter -> fourDigits).map(time::format);
    }

    static Optional<LocalDateTime> parse(String text, String format) {
        try {
            return formatter(format)
                    .map(formatter -> LocalDateTime.parse(text, formatter))
                    .filter(time -> time.getYear() >= 1000);
        } catch (DateTimeParseException notADate) {
            return Optional.empty();
        }
    }

    private static Optional<LocalDateTime> time(Object argument) {
        if (argument instanceof String text) {
            return parse(text, "yyyy-mm-dd").or(() -> parse(text, "yyyy-mm-dd hh:mi:ss"));
        }
        return argument instanceof LocalDateTime time ? Optional.of(time) : Optional.empty();
    }

    private static Optional<DateTimeFormatter> formatter(String format) {
        if (format.length() > LONGEST_FORMAT
                || !FORMAT_PART.matcher(format).replaceAll("").isEmpty()) {
            return Optional.empty();
        }
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
        FORMAT_PART.matcher(format).results().forEach(part -> {
            switch (part.group()) {
                case "yyyy" -> builder.appendValue(ChronoField.YEAR, 4);
                case "mm", "MM" -> builder.appendValue(ChronoField.MONTH_OF_YEAR, 2);
                case "dd" -> builder.appendValue(ChronoField.DAY_OF_MONTH, 2);
                case "hh", "HH" -> builder.appendValue(ChronoField.HOUR_OF_DAY, 2);
                case "mi" -> builder.appendValue(ChronoField.MINUTE_OF_HOUR, 2);
                case "ss" -> builder.appendValue(ChronoField.SECOND_OF_MINUTE, 2);
                default -> builder.appendLiteral(part.group());
            }
        });
        return Optional.of(builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
                .toFormatter(Locale.ROOT)
                .withResolverStyle(ResolverStyle.STRICT));
    }

    private static Optional<ChronoUnit> unit(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "yyyy", "year" -> Optional.of(ChronoUnit.YEARS);
            case "mm", "mon", "month" -> Optional.of(ChronoUnit.MONTHS);
            case "dd", "day" -> Optional.of(ChronoUnit.DAYS);
            case "hh", "hour" -> Optional.of(ChronoUnit.HOURS);
            case "mi" -> Optional.of(ChronoUnit.MINUTES);
            case "ss" -> Optional.of(ChronoUnit.SECONDS);
            default -> Optional.empty();
        };
    }

    private static Optional<LocalDateTime> shifted(LocalDateTime time, Object amount, int sign, ChronoUnit unit) {
        return amount instanceof Long count && count > -LONGEST_SHIFT && count < LONGEST_SHIFT
                ? Optional.of(time.plus(sign * count, unit))
                : Optional.empty();
    }

    private static LocalDateTime truncated(LocalDateTime time, ChronoUnit unit) {
        return switch (unit) {
            case YEARS -> time.truncatedTo(ChronoUnit.DAYS).withDayOfYear(1);
            case MONTHS -> time.truncatedTo(ChronoUnit.DAYS).withDayOfMonth(1);
            default -> time.truncatedTo(unit);
        };
    }
}
