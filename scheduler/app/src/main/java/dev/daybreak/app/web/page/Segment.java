package dev.daybreak.app.web.page;

import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One stretch of a progress bar. {@code start} and {@code share} are parts of the whole. */
public record Segment(Mark mark, int count, double start, double share) {
    private static final double NARROWEST = 0.015;
    private static final List<Status> DONE_FIRST = List.of(
            Status.SUCCEEDED,
            Status.WARNED,
            Status.STALE,
            Status.SKIPPED,
            Status.FAILED,
            Status.BLOCKED,
            Status.RUNNING,
            Status.HELD_UP,
            Status.WAITING,
            Status.NOT_DUE);

    /** @param words for the statuses that are called otherwise here */
    public static List<Segment> of(Tally tally, Map<Status, String> words) {
        List<Segment> segments = new ArrayList<>();
        double total =
                DONE_FIRST.stream().mapToDouble(status -> width(tally, status)).sum();
        double before = 0;
        for (Status status : DONE_FIRST) {
            double share = width(tally, status) / total;
            if (tally.of(status) > 0) {
                segments.add(new Segment(
                        Mark.of(status)
                                .called(words.getOrDefault(
                                        status, Mark.of(status).label())),
                        tally.of(status),
                        before,
                        share));
                before += share;
            }
        }
        return segments;
    }

    /** One failure among a thousand successes must still be seen. */
    private static double width(Tally tally, Status status) {
        return tally.of(status) == 0 ? 0 : Math.max(tally.of(status), tally.total() * NARROWEST);
    }
}
