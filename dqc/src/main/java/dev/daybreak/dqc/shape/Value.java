package dev.daybreak.dqc.shape;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value that is not NULL, read in every way that fits it. Raw tables keep numbers and dates as text, and others keep
 * dates as numbers, so the type of the column does not settle what it holds.
 *
 * @param key a String, a Long or a Double; equal for equal values, whatever their type
 * @param number NaN unless it is a finite number
 * @param age in days before the start of the bizdate, so that it stays put while dates move on; NaN unless it is a date
 * @param pattern empty unless it is text
 * @param traits as bits
 */
public record Value(Object key, double number, double age, String pattern, int traits) {
    /** The last digits of a computed DOUBLE depend on the engine, and on the order in which it met the rows. */
    private static final int SURE_DIGITS = 11;

    /** @param cell a number, or else anything whose text stands for it */
    static Object keyOf(Object cell) {
        if (cell instanceof Long || cell instanceof String) {
            return cell;
        }
        if (!(cell instanceof Number given)) {
            return cell.toString();
        }
        double number = given instanceof Float ? Double.parseDouble(given.toString()) : given.doubleValue();
        if (Double.isFinite(number) && number != Math.rint(number)) {
            double scale = Math.pow(10, Math.min(300, SURE_DIGITS - 1 - Math.floor(Math.log10(Math.abs(number)))));
            number = Math.rint(number * scale) / scale;
        }
        return number == Math.rint(number) && Math.abs(number) < Long.MAX_VALUE ? (Object) (long) number : number;
    }

    static Value of(Object key, LocalDate bizdate) {
        if (key instanceof Number number) {
            double value = number.doubleValue();
            return Double.isFinite(value)
                    ? new Value(key, value, Double.NaN, "", traitsOf(value))
                    : new Value(key, Double.NaN, Double.NaN, "", Trait.NOT_FINITE.bit());
        }
        String text = key.toString();
        Spelling spelling = Spelling.of(text);
        Value plain = new Value(key, Double.NaN, Double.NaN, spelling.pattern(), spelling.traits());
        return switch (spelling.pattern()) {
            case "9", "-9", "9.9", "-9.9" -> plain.asNumber(Doubles.tryParse(text));
            default ->
                spelling.pattern().startsWith("9") ? plain.asDate(Moments.inText(text, bizdate), bizdate) : plain;
        };
    }

    /**
     * This value read as a date in digits, such as 20221001, if it can be one. An id can look like that by chance, so
     * the caller uses the result only if most of the column's values are dates.
     */
    Value asDateInDigits(LocalDate bizdate) {
        return asDate(Moments.inNumber(number, this::text, bizdate), bizdate);
    }

    public boolean has(Trait trait) {
        return (traits & trait.bit()) != 0;
    }

    public boolean isText() {
        return key instanceof String;
    }

    public String text() {
        return key instanceof Double && has(Trait.NUMBER)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : key.toString();
    }

    /**
     * The length of a text, or of a date in digits alone, where it tells seconds from milliseconds. It is NaN for
     * anything else, since the length of a date such as 1/2/2022 varies for no reason that matters.
     */
    public double length() {
        boolean counts = has(Trait.DATE) ? !has(Trait.WITH_SIGNS) && !has(Trait.WITH_LETTERS) : isText();
        return counts ? text().length() : Double.NaN;
    }

    private Value asNumber(@Nullable Double parsed) {
        return parsed == null ? this : new Value(key, parsed, Double.NaN, pattern, traits | traitsOf(parsed));
    }

    private Value asDate(Optional<LocalDateTime> moment, LocalDate bizdate) {
        if (moment.isEmpty()) {
            return this;
        }
        int ofText = traits & (Trait.NUMBER.bit() - 1);
        boolean atMidnight = moment.get().toLocalTime().equals(LocalTime.MIDNIGHT);
        return new Value(
                key,
                Double.NaN,
                Moments.age(moment.get(), bizdate),
                pattern,
                ofText | Trait.DATE.bit() | Trait.MIDNIGHT.bitIf(atMidnight));
    }

    private static int traitsOf(double number) {
        long whole = (long) number;
        if (whole != number) {
            double cents = number * 100;
            return Trait.NUMBER.bit()
                    | Trait.NEGATIVE.bitIf(number < 0)
                    | Trait.FRACTION.bit()
                    | Trait.FINE_FRACTION.bitIf(Math.abs(cents - Math.rint(cents)) > Math.ulp(cents) * 4);
        }
        return whole == 0
                ? Trait.NUMBER.bit() | Trait.ZERO.bit()
                : Trait.NUMBER.bit()
                        | Trait.NEGATIVE.bitIf(whole < 0)
                        | Trait.TENS.bitIf(whole % 10 == 0)
                        | Trait.HUNDREDS.bitIf(whole % 100 == 0)
                        | Trait.THOUSANDS.bitIf(whole % 1000 == 0);
    }
}
