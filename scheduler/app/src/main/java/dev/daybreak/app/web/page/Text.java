package dev.daybreak.app.web.page;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.sql.format.EnumNames;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and sentences, as pages spell them. */
public final class Text {
    private static final int DIGITS = 6;
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Text() {}

    /** With a capital, unless it opens with a name such as {@code dwd_order}. */
    public static String sentence(String text) {
        return text.matches("(?s)[a-z]+( .*)?") ? Character.toUpperCase(text.charAt(0)) + text.substring(1) : text;
    }

    /** {@code TIMED_OUT} as {@code Timed out}. */
    public static String label(Enum<?> constant) {
        return sentence(EnumNames.lower(constant).replace('_', ' '));
    }

    /** An instance without its task: {@code 20221001}, or {@code 20221001 13:05}. */
    public static String when(InstanceKey key) {
        return key.toString().substring(key.task().length() + 1);
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Only the fraction is ever rounded. A dash stands for no value. */
    public static String number(@Nullable BigDecimal number) {
        if (number == null) {
            return "–";
        }
        BigDecimal rounded = number.round(new MathContext(Math.max(DIGITS, number.precision() - number.scale())))
                .stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    public static String bytes(long bytes) {
        int unit = bytes < 1024 ? 0 : (int) (Math.log((double) bytes) / Math.log(1024));
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), BYTE_UNITS.get(unit));
    }

    /** A coordinate or a percentage in a drawing. */
    public static String coordinate(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }

    public static String percent(double share) {
        return coordinate(share * 100) + "%";
    }
}
