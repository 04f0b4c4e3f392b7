package dev.daybreak.dqc.shape;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises dates and times in text and numbers, such as {@code 2022-10-01}, {@code 20221001} or seconds since 1970.
 * Drift compares dates by their age, since the dates themselves change every day.
 */
final class Moments {
    private static final String TIME = "(?:[ T](\\d\\d?):(\\d\\d)(?::(\\d\\d))?[-+.:\\dZ APM]*)?";
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.年](\\d\\d?)[-/.月](\\d\\d?)日?" + TIME);
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})" + TIME);

    /** What follows the date may be a time or a serial number, which cannot be told apart. */
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)\\d*");

    private static final long FIRST_COMPACT = 19_000_101;

    /** Seconds since 1970 have had ten digits since 2001, and milliseconds thirteen. */
    private static final long FIRST_EPOCH = 1_000_000_000;

    private Moments() {}

    /** Of the two ways to read 1/2/2022, the one nearer to the bizdate is the likelier. */
    static Optional<LocalDateTime> inText(String text, LocalDate bizdate) {
        Matcher yearFirst = YEAR_FIRST.matcher(text);
        if (yearFirst.matches()) {
            return of(yearFirst, 1, 2, 3);
        }
        Matcher yearLast = YEAR_LAST.matcher(text);
        return yearLast.matches() ? nearest(bizdate, of(yearLast, 3, 1, 2), of(yearLast, 3, 2, 1)) : Optional.empty();
    }

    /** A date such as 20221001, an id that begins with one, or the seconds or milliseconds since 1970. */
    static Optional<LocalDateTime> inNumber(double number, Supplier<String> digits, LocalDate bizdate) {
        if (!(number >= FIRST_COMPACT) || number != Math.rint(number)) {
            return Optional.empty();
        }
        Matcher compact = COMPACT.matcher(digits.get());
        double seconds = number >= FIRST_EPOCH * 1000 ? number / 1000 : number;
        boolean isEpoch = seconds >= FIRST_EPOCH
                && seconds
                        < (double) TimeUnit.DAYS.toSeconds(bizdate.plusYears(1).toEpochDay());
        return nearest(
                bizdate,
                compact.matches() ? of(compact, 1, 2, 3) : Optional.empty(),
                isEpoch
                        ? Optional.of(LocalDateTime.ofEpochSecond((long) seconds, 0, ZoneOffset.UTC))
                        : Optional.empty());
    }

    /** In days before the start of the bizdate. */
    static double age(LocalDateTime moment, LocalDate bizdate) {
        return (double) ChronoUnit.SECONDS.between(moment, bizdate.atStartOfDay()) / TimeUnit.DAYS.toSeconds(1);
    }

    private static Optional<LocalDateTime> nearest(
            LocalDate bizdate, Optional<LocalDateTime> one, Optional<LocalDateTime> other) {
        return one.isEmpty()
                        || (other.isPresent()
                                && Math.abs(age(other.get(), bizdate)) < Math.abs(age(one.get(), bizdate)))
                ? other
                : one;
    }

    /** The groups from the fourth on are the time of day. */
    private static Optional<LocalDateTime> of(Matcher date, int year, int month, int day) {
        try {
            return Optional.of(LocalDateTime.of(
                    part(date, year), part(date, month), part(date, day), part(date, 4), part(date, 5), part(date, 6)));
        } catch (DateTimeException onlyLooksLikeOne) {
            return Optional.empty();
        }
    }

    private static int part(Matcher date, int group) {
        String digits = group <= date.groupCount() ? date.group(group) : null;
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
