package dev.daybreak.dqc.drift;

import com.google.common.math.Stats;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.shape.ColumnSample;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.dqc.shape.TableShape;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the columns whose values on one day are unlike those of the table's earlier days.
 *
 * <p>Each column is described by some dozens of {@link Signal signals}, such as its share of NULLs. A signal's
 * {@link Track} works out its expected value from comparable days, the {@link Peers}, and how far the signal ordinarily
 * misses that value. The {@link Bar} decides how many times larger today's miss must be to count as drift.
 */
public final class Drift {
    /** The fewest past days by which drift is judged: two of each weekday. */
    public static final int FEWEST_DAYS = 14;

    /** How many published days are remembered. */
    public static final int MEMORY = 56;

    private final TableSample today;
    private final List<ShapedDay> days;
    private final Peers peers;

    /** @param past published days before {@code date}, oldest first */
    public Drift(TableSample today, LocalDate date, List<ShapedDay> past, Holidays holidays) {
        this.today = today;
        this.days = Stream.concat(
                        past.stream()
                                .filter(day -> day.shape().sampled() > 0)
                                .filter(day -> holidays.isHoliday(date) || !holidays.isHoliday(day.date())),
                        Stream.of(new ShapedDay(date, today.shape(), false)))
                .toList();
        this.peers = new Peers(days, holidays);
    }

    /** The last {@link #MEMORY} of some days, which are in order. */
    public static List<ShapedDay> remembered(Collection<ShapedDay> days) {
        return days.stream().skip(Math.max(0, days.size() - MEMORY)).toList();
    }

    /**
     * How many past days today is compared with. Days without rows do not count, and holidays count only if today is a
     * holiday too.
     */
    public int daysKnown() {
        return days.size() - 1;
    }

    /**
     * The changes, the most surprising first.
     *
     * @param watched which columns to judge, by name
     */
    public List<Change> ofColumns(Predicate<String> watched) {
        List<ColumnSample> columns = today.columns().stream()
                .filter(column -> watched.test(column.shape().name()))
                .toList();
        Bar bar = Bar.of(peers, columns.size());
        // The first days of a month's rows are unlike its last in number, mix and novelty.
        boolean isYoungMonth = dateOf(peers.today()).getDayOfMonth() <= ColumnDays.WEEK && holdsTheMonthSoFar();
        Map<String, Change> changes = new HashMap<>();
        columns.forEach(column -> new ColumnDrift(new ColumnDays(column, days), bar)
                .change(kind -> !kind.isSoft() || !isYoungMonth)
                .ifPresent(change -> changes.put(change.column(), change)));
        return columns.stream()
                .flatMap(column -> Stream.ofNullable(changes.get(column.shape().name()))
                        .filter(change -> !change.onlyAsACopy() || !hasChangedNeighbour(column, changes)))
                .sorted(Comparator.comparingDouble(Change::score).reversed())
                .toList();
    }

    /** @param withCount whether the number of rows is judged, besides how many of them are copies */
    public Optional<Change> ofRows(boolean withCount) {
        var count = new Signal(
                Signal.Kind.VOLUME,
                "rows",
                day -> Reading.count((double) shapeOf(day).rows()),
                value -> false);
        var copies = new Signal(
                Signal.Kind.COPY,
                "repeats another row",
                day -> Reading.share(shapeOf(day).repeated(), shapeOf(day).sampled()),
                value -> false);
        Bar bar = Bar.of(peers, 1);
        var perDayOfMonth =
                new Signal(Signal.Kind.VOLUME, "rows", day -> Reading.count(rowsPerDayOfMonth(day)), value -> false);
        boolean isExpected = holdsTheMonthSoFar() && bar.judge(perDayOfMonth).isEmpty();
        return (withCount && !isExpected ? Stream.of(copies, count) : Stream.of(copies))
                .flatMap(signal -> bar.judge(signal).stream())
                .findFirst()
                .map(found -> Change.of("", List.of(found), "the table " + found.describe()));
    }

    /** Of two columns that have become equal, the one that is otherwise as usual is the original. */
    private static boolean hasChangedNeighbour(ColumnSample column, Map<String, Change> changes) {
        return column.neighbours().names().values().stream()
                .flatMap(name -> Stream.ofNullable(changes.get(name)))
                .anyMatch(change -> !change.onlyAsACopy());
    }

    /** Whether the rows have been steadier when divided by the day of the month than they are by themselves. */
    private boolean holdsTheMonthSoFar() {
        return unsteadiness(this::rowsPerDayOfMonth)
                < unsteadiness(day -> (double) shapeOf(day).rows()) / 2;
    }

    private double unsteadiness(IntToDoubleFunction count) {
        return Stats.of(IntStream.range(0, peers.today()).mapToDouble(count).map(Math::log))
                .populationStandardDeviation();
    }

    private double rowsPerDayOfMonth(int day) {
        return (double) shapeOf(day).rows() / dateOf(day).getDayOfMonth();
    }

    private LocalDate dateOf(int day) {
        return days.get(day).date();
    }

    private TableShape shapeOf(int day) {
        return days.get(day).shape();
    }
}
