package dev.daybreak.scheduler.watermark;

import java.time.Instant;
import java.util.Optional;

/**
 * The schedule's plan as it is stored.
 *
 * @param revision rises with each new plan, so that a server cannot store one that it made from an older
 * @param projectVersion the version of the project that it was made from
 * @param replanAt when more instances will be owed
 * @param reconciledAt when a server last made sure that every due instance exists
 */
public record PlanMark(long revision, String projectVersion, Instant replanAt, Instant reconciledAt) {

    /** Before any server has planned. */
    public static final PlanMark NONE = new PlanMark(0, "", Instant.EPOCH, Instant.EPOCH);

    public Optional<Instant> lastReconciled() {
        return equals(NONE) ? Optional.empty() : Optional.of(reconciledAt);
    }
}
