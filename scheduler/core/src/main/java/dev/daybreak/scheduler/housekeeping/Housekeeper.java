package dev.daybreak.scheduler.housekeeping;

import static dev.daybreak.migrations.jooq.Tables.HOUSEKEEPING;

import com.google.common.base.Suppliers;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.Lifecycle;
import dev.daybreak.engine.warehouse.OutsideReaders;
import dev.daybreak.engine.warehouse.Sweeper;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.Compaction;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Retention;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.verify.Finding;
import dev.daybreak.scheduler.verify.Verification;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a round of cleaning: it deletes unused files, applies LIFECYCLE, removes old history and logs, merges small
 * files and verifies a share of the warehouse. A round is safe beside running tasks, and beside another round in any
 * process.
 */
public final class Housekeeper {
    /** How often a round is due. */
    public static final Duration PERIOD = Duration.ofHours(6);

    private static final String INCIDENT = "housekeeping";
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeper.class);

    /** How old a file that nothing refers to must be before it counts as left behind. */
    private static final Duration GRACE = Duration.ofHours(24);

    /**
     * What a round did.
     *
     * @param expired what LIFECYCLE removed
     * @param compacted the number of partitions whose small files were merged
     * @param failures the steps that failed, each with its cause
     */
    public record Round(
            Map<TableName, List<Partition>> expired,
            int compacted,
            Sweeper.Freed freed,
            long logs,
            long instances,
            List<Finding> damage,
            List<String> failures) {}

    private final StateDatabase state;
    private final Warehouse warehouse;
    private final Engines engines;
    private final Clock clock;
    private volatile boolean stopped;

    public Housekeeper(StateDatabase state, Warehouse warehouse, Engines engines, Clock clock) {
        this.state = state;
        this.warehouse = warehouse;
        this.engines = engines;
        this.clock = clock;
    }

    /**
     * Runs a round unless some process has begun one within the period. A new project waits one period for its first.
     */
    public Optional<Round> runIfDue(ProjectConfig config) {
        if (stopped) {
            return Optional.empty();
        }
        Instant now = clock.instant();
        state.dsl()
                .insertInto(HOUSEKEEPING)
                .set(HOUSEKEEPING.CLAIMED_AT, now)
                .onConflictDoNothing()
                .execute();
        // A time in the future means that the clock was once wrong, which must not put off all cleaning.
        int claimed = state.dsl()
                .update(HOUSEKEEPING)
                .set(HOUSEKEEPING.CLAIMED_AT, now)
                .where(HOUSEKEEPING.CLAIMED_AT.le(now.minus(PERIOD)).or(HOUSEKEEPING.CLAIMED_AT.gt(now.plus(PERIOD))))
                .execute();
        return claimed == 1 ? Optional.of(run(config)) : Optional.empty();
    }

    /** A step that fails raises an alert, and does not keep the others from running. */
    public Round run(ProjectConfig config) {
        Retention retention = config.retention();
        Instant now = clock.instant();
        OldRows rows = new OldRows(state, clock);
        Steps steps = new Steps();
        // First, since it writes nothing and the disk may be full.
        Sweeper.Freed freed = steps.run(
                "deleting old files",
                new Sweeper.Freed(0, 0),
                () -> new Sweeper(warehouse)
                        .sweep(
                                retention.snapshots(),
                                GRACE,
                                StateQueries.of(state, clock).holds()::all));
        // The project is read only if some partition is due.
        Supplier<ComingReads> coming = Suppliers.memoize(() -> new ComingReads(config, state, clock));
        var lifecycle =
                new Lifecycle(warehouse, (table, partition) -> coming.get().includes(table, partition));
        Map<TableName, List<Partition>> expired = steps.run("applying LIFECYCLE", Map.of(), lifecycle::expire);
        long instances =
                steps.run("removing old instances", 0L, () -> rows.removeHistory(now.minus(retention.history())));
        long logs = steps.run("removing old logs", 0L, () -> {
            deleteUntouchedSince(config.home().resolve("mail"), now.minus(retention.logs()));
            return rows.removeLogs(now.minus(retention.logs()));
        });
        steps.run("vacuuming the state", state::vacuum);
        steps.run("listing the files of moved tables again", new OutsideReaders(warehouse)::relist);
        int compacted =
                steps.run("merging small files", 0, () -> new Compaction(warehouse, engines).run(() -> stopped));
        List<Finding> damage = steps.run(
                "verifying files",
                List.of(),
                () -> new Verification(state, warehouse, engines)
                        .share(() -> stopped)
                        .findings());
        if (!stopped) {
            report(steps.failures, now);
        }
        return new Round(expired, compacted, freed, logs, instances, damage, List.copyOf(steps.failures));
    }

    /** Ends a round early, leaving the rest to the next. Any thread may call it. */
    public void stop() {
        stopped = true;
    }

    private final class Steps {
        private final List<String> failures = new ArrayList<>();

        void run(String doing, Runnable step) {
            run(doing, false, () -> {
                step.run();
                return true;
            });
        }

        <T> T run(String doing, T nothing, Supplier<T> step) {
            try {
                return stopped ? nothing : step.get();
            } catch (RuntimeException | Error e) {
                // The round has been claimed, so a loop that tried again would find nothing to do and seem well.
                LOG.debug("Housekeeping failed at {}", doing, e);
                failures.add(doing + " failed: " + DaybreakException.describe(e));
                return nothing;
            }
        }
    }

    private void report(List<String> failures, Instant now) {
        var alerter = new Alerter(state, clock);
        if (failures.isEmpty()) {
            alerter.resolve(INCIDENT, "A whole round of housekeeping has succeeded.");
        } else {
            alerter.raise(Alert.of(AlertKind.PLATFORM, INCIDENT + " " + now, "housekeeping failed")
                    .incident(INCIDENT)
                    .summary(String.join("; ", failures) + ". Once that is mended, `daybreak clean` tries again.")
                    .build());
        }
    }

    private static void deleteUntouchedSince(Path folder, Instant time) {
        Disk.list(folder).stream()
                .filter(file ->
                        Instant.ofEpochMilli(file.toFile().lastModified()).isBefore(time))
                .forEach(Disk::delete);
    }
}
