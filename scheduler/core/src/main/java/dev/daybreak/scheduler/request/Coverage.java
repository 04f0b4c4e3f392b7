package dev.daybreak.scheduler.request;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;

/**
 * How far a request has come, in detail.
 *
 * @param troubles the first of the instances that failed, were blocked or were refused
 * @param unreached for each task, the instances that the request has not started
 */
public record Coverage(SortedMap<LocalDate, Progress> byDate, List<Trouble> troubles, List<Unreached> unreached) {

    /** @param mended whether it has succeeded since, through another run, an approval or a mark */
    public record Trouble(InstanceKey key, Kind kind, String reason, boolean mended) {
        public enum Kind {
            FAILED,
            BLOCKED,
            REFUSED
        }
    }

    /**
     * @param bizdates in order, each once
     * @param old how many of them still hold what they published before the request
     * @param runSince how many have succeeded since by other means
     */
    public record Unreached(String task, List<LocalDate> bizdates, int instances, int old, int runSince) {}
}
