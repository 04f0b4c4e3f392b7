package dev.daybreak.project.config;

import dev.daybreak.sql.problem.Code;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Suggestions;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the kinds of value that configuration and annotations share, and refuses bad ones under one code. */
public record Values(Code code) {
    private static final Pattern DURATION_PART = Pattern.compile("\\G\\s*(\\d{1,6}(?:\\.\\d{1,3})?)\\s*"
            + "(ms|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)(?![a-z])");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?)\\s*([kmgt])(?:i?b)?");
    private static final Pattern CLOCK = Pattern.compile("(\\d{1,2})[:：]([0-5]\\d)(?::00)?");
    private static final Pattern VARIABLE_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.]*");

    public int integer(Located value, int min, int max) {
        if (value.text().matches("[+-]?\\d{1,9}")) {
            int number = Integer.parseInt(value.text());
            if (number >= min && number <= max) {
                return number;
            }
        }
        throw expected(value, "a whole number from " + min + " to " + max);
    }

    public boolean flag(Located value) {
        return switch (lower(value)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw expected(value, "true or false");
        };
    }

    /** A unit is required, except for zero: a bare 5 could mean seconds or minutes. */
    public Duration duration(Located value) {
        String text = lower(value);
        Matcher part = DURATION_PART.matcher(text);
        Duration total = Duration.ZERO;
        int end = 0;
        while (part.find()) {
            BigDecimal millis = BigDecimal.valueOf(unit(part.group(2)).toMillis());
            total = total.plusMillis(
                    new BigDecimal(part.group(1)).multiply(millis).longValue());
            end = part.end();
        }
        if (!text.equals("0") && (end == 0 || end < text.length())) {
            throw expected(value, "a duration such as 30s, 5m, 1h30m or 7d");
        }
        return total;
    }

    public Duration positiveDuration(Located value) {
        Duration duration = duration(value);
        if (duration.isZero()) {
            throw expected(value, "a duration longer than zero");
        }
        return duration;
    }

    /** For a value that was typed in and so has no place in a file. Empty unless it is a duration longer than zero. */
    public static Optional<Duration> typedDuration(String text) {
        try {
            return Optional.of(new Values(ErrorCode.USAGE).positiveDuration(new Located(text, "", Position.NONE)));
        } catch (DaybreakException e) {
            return Optional.empty();
        }
    }

    /** Bytes, in units of 1,024. */
    public long size(Located value) {
        if (value.text().equals("0")) {
            return 0;
        }
        Matcher size = SIZE.matcher(lower(value));
        if (!size.matches()) {
            throw expected(value, "a size such as 500MB or 2GB");
        }
        long unit = 1L << (10 * ("kmgt".indexOf(size.group(2)) + 1));
        return new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
    }

    public LocalTime timeOfDay(Located value) {
        return LocalTime.MIDNIGHT.plus(sinceMidnight(value, 23));
    }

    Duration sinceMidnight(Located value, int lastHour) {
        Matcher clock = CLOCK.matcher(value.text());
        if (!clock.matches() || Integer.parseInt(clock.group(1)) > lastHour) {
            throw expected(value, "a time from 00:00 to " + lastHour + ":59");
        }
        return Duration.ofHours(Integer.parseInt(clock.group(1))).plusMinutes(Integer.parseInt(clock.group(2)));
    }

    public String variableName(Located value) {
        if (!VARIABLE_NAME.matcher(value.text()).matches()) {
            throw expected(value, "a variable name of letters, digits and underscores");
        }
        return value.text();
    }

    /** One of some lower-case words, in any letter case. */
    public String oneOf(Located value, List<String> words) {
        if (!words.contains(lower(value))) {
            String message = complaint(value, "one of " + String.join(", ", words));
            throw value.refusal(code, message + Suggestions.didYouMean(value.text(), words));
        }
        return lower(value);
    }

    public <E extends Enum<E>> E choice(Located value, Class<E> type) {
        List<String> words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return Enum.valueOf(type, oneOf(value, words).toUpperCase(Locale.ROOT));
    }

    public DaybreakException expected(Located value, String what) {
        return value.refusal(code, complaint(value, what));
    }

    private static String complaint(Located value, String what) {
        return "expected " + what + ", but found " + (value.text().isEmpty() ? "nothing" : value.text());
    }

    private static Duration unit(String word) {
        return switch (word.charAt(0)) {
            case 'd' -> Duration.ofDays(1);
            case 'h' -> Duration.ofHours(1);
            case 'm' -> word.equals("ms") ? Duration.ofMillis(1) : Duration.ofMinutes(1);
            default -> Duration.ofSeconds(1);
        };
    }

    private static String lower(Located value) {
        return value.text().toLowerCase(Locale.ROOT);
    }
}
