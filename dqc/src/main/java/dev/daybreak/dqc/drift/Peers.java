package dev.daybreak.dqc.drift;

import com.google.common.primitives.ImmutableIntArray;
import dev.daybreak.dqc.calendar.Holidays;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Chooses the days that a day is compared with. They come in {@link Groups groups}, such as the last few days and the
 * same weekday of earlier weeks. A day is ordinary if it resembles any one group, so a Sunday may look like other
 * Sundays although it is unlike the days before it. Days are numbered from the oldest, and the last is the one being
 * judged.
 */
final class Peers {
    /** The median of five days follows a change on its fourth day. */
    private static final int LATELY = 5;

    /** The old level stays acceptable for a while, so that mending a fault of several days is no drift. */
    private static final int USUALLY = 21;

    private static final int WEEKS = 5;
    private static final int DAYS_OFF = 4;

    /** The first days have too few before them for their errors to say anything. */
    private static final int FEWEST_EARLIER = 3;

    /**
     * @param lately the last few days
     * @param usually the last weeks
     * @param alike days of the same kind: the same weekday, or other days off
     * @param precedents single days that it may repeat, such as one that was approved
     */
    record Groups(
            ImmutableIntArray lately,
            ImmutableIntArray usually,
            ImmutableIntArray alike,
            ImmutableIntArray precedents) {}

    private final List<ShapedDay> days;
    private final Holidays holidays;
    private final Map<Integer, Groups> groups = new HashMap<>();

    /** @param days without holidays, unless the last one is a holiday too */
    Peers(List<ShapedDay> days, Holidays holidays) {
        this.days = days;
        this.holidays = holidays;
    }

    int today() {
        return days.size() - 1;
    }

    /** The past days whose errors tell how much a signal moves. */
    IntStream witnesses() {
        return IntStream.range(FEWEST_EARLIER, today());
    }

    Groups of(int day) {
        return groups.computeIfAbsent(day, this::find);
    }

    private Groups find(int day) {
        LocalDate date = dateOf(day);
        IntPredicate ordinary = other -> !holidays.isHoliday(dateOf(other));
        ImmutableIntArray lately = lately(day, ordinary);
        var precedents = ImmutableIntArray.builder()
                .addAll(latest(day, 1, other -> days.get(other).approved() && lately.contains(other)))
                .addAll(latest(day, 1, other -> areAtSameEndOfMonth(date, dateOf(other))));
        if (holidays.isHoliday(date)) {
            precedents.addAll(latest(day, 2, ordinary.negate()));
        }
        return new Groups(lately, latest(day, USUALLY, ordinary), alike(day), precedents.build());
    }

    /** Around holidays, which are left out, weekends close up and could pass for a lasting change. */
    private ImmutableIntArray lately(int day, IntPredicate ordinary) {
        ImmutableIntArray last = latest(day, LATELY, ordinary);
        IntPredicate worked = other -> holidays.isWorkday(dateOf(other));
        return worked.test(day) && last.stream().filter(worked).count() <= LATELY / 2
                ? latest(day, LATELY, worked)
                : last;
    }

    private ImmutableIntArray alike(int day) {
        LocalDate date = dateOf(day);
        if (holidays.isHoliday(date)) {
            return latest(day, DAYS_OFF, other -> !holidays.isWorkday(dateOf(other)));
        }
        if (holidays.isWorkedWeekend(date)) {
            return latest(day, LATELY, other -> holidays.isWorkday(dateOf(other)));
        }
        IntPredicate sameWeekday = other -> dateOf(other).getDayOfWeek() == date.getDayOfWeek()
                && !holidays.isHoliday(dateOf(other))
                && !holidays.isWorkedWeekend(dateOf(other));
        ImmutableIntArray earlier = latest(day, WEEKS, sameWeekday);
        // A day of the first week has only later ones to tell whether it was ordinary.
        return earlier.isEmpty() ? latest(today(), WEEKS, sameWeekday.and(other -> other != day)) : earlier;
    }

    /** The latest first. */
    private ImmutableIntArray latest(int before, int count, IntPredicate wanted) {
        var found = ImmutableIntArray.builder(count);
        for (int day = before - 1, left = count; day >= 0 && left > 0; day--) {
            if (wanted.test(day)) {
                found.add(day);
                left--;
            }
        }
        return found.build();
    }

    private LocalDate dateOf(int day) {
        return days.get(day).date();
    }

    /** Bills go out on the first of a month, and books close on the last. */
    private static boolean areAtSameEndOfMonth(LocalDate one, LocalDate other) {
        return (one.getDayOfMonth() == 1 && other.getDayOfMonth() == 1)
                || (one.getDayOfMonth() == one.lengthOfMonth() && other.getDayOfMonth() == other.lengthOfMonth());
    }
}
