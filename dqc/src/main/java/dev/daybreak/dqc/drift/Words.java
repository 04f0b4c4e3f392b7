package dev.daybreak.dqc.drift;

import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.shape.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalTime;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** How changes read in messages. */
final class Words {
    private static final int LONGEST_EXAMPLE = 40;
    private static final MathContext LIMIT_DIGITS = new MathContext(6);

    private Words() {}

    static String quoted(String text) {
        return "'" + StringUtils.abbreviate(CellValues.text(text), LONGEST_EXAMPLE) + "'";
    }

    static String category(String text, boolean isNumber) {
        return isNumber ? text : quoted(text);
    }

    static String example(Value value) {
        return category(value.text(), !value.isText());
    }

    static String below(SpreadSignals.Measure measure, double limit) {
        return switch (measure) {
            case NUMBER -> "is below " + number(limit);
            case LENGTH -> "is shorter than " + number(Math.ceil(limit)) + " characters";
            case AGE -> "is later than " + age(limit);
        };
    }

    static String above(SpreadSignals.Measure measure, double limit) {
        return switch (measure) {
            case NUMBER -> "is above " + number(limit);
            case LENGTH -> "is longer than " + number(Math.floor(limit)) + " characters";
            case AGE -> "is earlier than " + age(limit);
        };
    }

    static String percent(double share) {
        return number(share * 100, new MathContext(share >= 0.995 && share < 1 ? 3 : 2)) + "%";
    }

    static String number(double number) {
        return number(number, LIMIT_DIGITS);
    }

    private static String number(double number, MathContext digits) {
        BigDecimal exact = BigDecimal.valueOf(number);
        return (number == Math.rint(number) ? exact : exact.round(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String age(double days) {
        if (days <= 0 && days > -1) {
            return LocalTime.MIDNIGHT.plusMinutes((long) (-days * TimeUnit.DAYS.toMinutes(1))) + " on the bizdate";
        }
        return number(Math.abs(days), new MathContext(3)) + " days " + (days > 0 ? "before" : "after") + " the bizdate";
    }
}
