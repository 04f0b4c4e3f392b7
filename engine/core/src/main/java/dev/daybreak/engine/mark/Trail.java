package dev.daybreak.engine.mark;

import com.google.common.collect.Streams;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The history of one incremental load: a {@link Step} for each of its latest published runs. Earlier runs are kept so
 * that an old date can be rerun with the range that it had.
 *
 * @param steps in order of time
 * @param doubted whether the table may have lost rows, so that the next new run reads everything
 */
public record Trail(List<Step> steps, Shape shape, boolean doubted) {
    public static final Trail NONE = new Trail(List.of(), Shape.NONE, false);

    /** The highest value that any run has loaded. */
    public Optional<Long> high() {
        return steps.stream().flatMap(step -> step.high().stream()).max(Comparator.naturalOrder());
    }

    public Optional<Step> at(LocalDateTime time) {
        return steps.stream().filter(step -> step.time().equals(time)).findFirst();
    }

    public Optional<Step> before(LocalDateTime time) {
        return Streams.findLast(steps.stream().filter(step -> step.time().isBefore(time)));
    }

    public List<Step> after(LocalDateTime time) {
        return steps.stream().filter(step -> step.time().isAfter(time)).toList();
    }

    /**
     * Whether the table should hold rows that the run at a time would not load again. The last run has to have met rows
     * too: what a rerun of an earlier date finds stays out of sight until the later dates have been replayed.
     */
    public boolean hasLeftRowsApartFrom(Optional<LocalDateTime> time) {
        return Streams.findLast(steps.stream()).flatMap(Step::after).isPresent()
                && steps.stream().anyMatch(step -> step.after().isPresent() && !time.equals(Optional.of(step.time())));
    }

    /** A load by hand has no scheduled time. It follows the last run, and comes before whichever instance runs next. */
    public LocalDateTime timeForRunByHand() {
        return steps.isEmpty()
                ? LocalDate.EPOCH.atStartOfDay()
                : steps.get(steps.size() - 1).time().plusNanos(1);
    }

    public Trail inShape(String digest, List<String> columns) {
        return new Trail(steps, shape.become(digest, columns, high()), doubted);
    }

    public Trail inDoubt(boolean doubt) {
        return new Trail(steps, shape, doubt);
    }

    /** Takes the place of any step with the same time. */
    public Trail with(Step step) {
        List<Step> all = Stream.concat(
                        steps.stream().filter(other -> !other.time().equals(step.time())), Stream.of(step))
                .sorted(Comparator.comparing(Step::time))
                .toList();
        return new Trail(all, shape, doubted);
    }

    Trail keeping(int newest) {
        return new Trail(steps.subList(Math.max(0, steps.size() - newest), steps.size()), shape, doubted);
    }
}
