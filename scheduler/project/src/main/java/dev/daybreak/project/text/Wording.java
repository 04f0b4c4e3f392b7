package dev.daybreak.project.text;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Amounts in the words that a person would use. */
public final class Wording {
    private Wording() {}

    /** {@code 40 ms}, {@code 3.2 s}, {@code 5 min 3 s}, {@code 2 h 10 min}. */
    public static String duration(Duration time) {
        if (time.toSeconds() < 1) {
            return time.toMillis() + " ms";
        }
        if (time.toMinutes() < 1) {
            return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
                    .replace(".0 ", " ");
        }
        return time.toHours() < 1
                ? twoUnits(time.toMinutes(), "min", time.toSecondsPart(), "s")
                : twoUnits(time.toHours(), "h", time.toMinutesPart(), "min");
    }

    /** {@code 1 task}, {@code 1,200 tasks}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** {@code 512 bytes}, {@code 1.5 MB}, in the units that {@code daybreak.yml} takes. */
    public static String size(long bytes) {
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return unit == 0
                ? count(bytes, "byte")
                : String.format(Locale.ROOT, "%.1f %sB", bytes / Math.pow(1024, unit), "KMGTPE".charAt(unit - 1));
    }

    /** {@code a, b, c and 4 more}. */
    public static String list(List<?> items, int most) {
        List<String> shown = items.stream().limit(most).map(String::valueOf).toList();
        return String.join(", ", shown) + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
    }

    private static String twoUnits(long large, String largeUnit, int small, String smallUnit) {
        return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
    }
}
