package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDateTime;
import java.util.Optional;

/**
 * What an incremental load needs to know about the instance that runs it, such as its scheduled time and whether it has
 * published before. The scheduler implements it, so that the engine need not know about instances.
 */
public interface Turn {
    /** A statement that somebody has typed. It belongs to no instance, so it is never repeated. */
    Turn BY_HAND = new Turn() {};

    /** What a person can permit by running the instance with a flag. */
    enum Risk {
        DOUBLING,
        RELOADING
    }

    /**
     * The time that names the instance and puts it in order. It is midnight for one that runs once a day, so it stays
     * the same when the schedule is moved. Empty for a statement by hand.
     */
    default Optional<LocalDateTime> slot() {
        return Optional.empty();
    }

    /** The scheduled time, if the run is late. */
    default Optional<LocalDateTime> missedTime() {
        return Optional.empty();
    }

    default boolean hasPublished() {
        return false;
    }

    /** Whether it last published before its time had come, as under a wrong clock. */
    default boolean ranAhead() {
        return false;
    }

    /** Called before a load fills a table. It may refuse by throwing. */
    default void begin(TableName table) {}

    /**
     * Puts the version that the run follows into the partitions that it is about to upsert into. Unlike a read, this
     * does not wait for earlier runs that are missing, since the load fetches their rows too.
     */
    default void beforeUpsert(WorkingTable table, PartitionFilter partitions) {}

    /** The table as the instance last published it, if that version is still kept. */
    default Optional<StoredTable> published(TableName table) {
        return Optional.empty();
    }

    /** Returns only if somebody has permitted the risk. */
    default void refuse(Risk risk, String reason) {
        throw new DaybreakException(ErrorCode.BAD_VALUE, reason);
    }

    /** What stops a run whose rows a later one has loaded. Nothing permits that. */
    default RuntimeException overtaken(String reason) {
        return new DaybreakException(ErrorCode.INVALID_STATEMENT, reason);
    }

    /** For the attempt's log. */
    default void note(String line) {}
}
