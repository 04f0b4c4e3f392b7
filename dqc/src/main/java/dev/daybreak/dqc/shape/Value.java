package dev.daybreak.dqc.shape;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final String TIME = "(?:[ T](\\d\\d?):(\\d\\d)(?::(\\d\\d))?[-+.:\\dZ APM]*)?";
    private static final Pattern DATE = Pattern.compile("(\\d{4})[-/.年](\\d\\d?)[-/.月](\\d\\d?)日?" + TIME);
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})" + TIME);
    private static final Pattern COMPACT_DATE =
            Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:(\\d\\d)(?:(\\d\\d)(\\d\\d)?)?)?");
    private static final double FIRST_COMPACT_DATE = 19_000_101;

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
            default -> spelling.pattern().startsWith("9") ? plain.asDate(bizdate) : plain;
        };
    }

    /** An id can happen to look like 20221001, so this is for the column as a whole to decide. */
    Value asCompactDate(LocalDate bizdate) {
        return number >= FIRST_COMPACT_DATE ? asDate(COMPACT_DATE.matcher(text()), 1, 2, 3, bizdate) : this;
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

    /** NaN unless it is text. That of a date changes with the month. */
    public double length() {
        return key instanceof String text && !has(Trait.DATE) ? text.length() : Double.NaN;
    }

    private Value asNumber(@Nullable Double parsed) {
        return parsed == null ? this : new Value(key, parsed, Double.NaN, pattern, traits | traitsOf(parsed));
    }

    /** Of the two ways to read 1/2/2022, the one nearer to the bizdate is the likelier. */
    private Value asDate(LocalDate bizdate) {
        Matcher yearLast = YEAR_LAST.matcher(text());
        if (!yearLast.matches()) {
            return asDate(DATE.matcher(text()), 1, 2, 3, bizdate);
        }
        Value monthFirst = asDate(yearLast, 3, 1, 2, bizdate);
        Value dayFirst = asDate(yearLast, 3, 2, 1, bizdate);
        return !dayFirst.has(Trait.DATE) || Math.abs(monthFirst.age) < Math.abs(dayFirst.age) ? monthFirst : dayFirst;
    }

    /** The groups from the fourth on are the time of day. */
    private Value asDate(Matcher date, int year, int month, int day, LocalDate bizdate) {
        if (!date.matches()) {
            return this;
        }
        try {
            long days = bizdate.toEpochDay()
                    - LocalDate.of(part(date, year), part(date, month), part(date, day))
                            .toEpochDay();
            int seconds =
                    LocalTime.of(part(date, 4), part(date, 5), part(date, 6)).toSecondOfDay();
            int asText = traits & (Trait.NUMBER.bit() - 1);
            return new Value(
                    key,
                    Double.NaN,
                    days - (double) seconds / TimeUnit.DAYS.toSeconds(1),
                    pattern,
                    asText | Trait.DATE.bit() | Trait.MIDNIGHT.bitIf(seconds == 0));
        } catch (DateTimeException onlyLooksLikeOne) {
            return this;
        }
    }

    private static int part(Matcher date, int group) {
        String digits = date.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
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
