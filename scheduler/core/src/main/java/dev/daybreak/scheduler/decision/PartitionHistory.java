package dev.daybreak.scheduler.decision;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.Partition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The writes that instances have made to one partition, seen from one instance ("this instance" below). Its purpose is
 * that a rerun gives what the daily run gave: it decides which version of the partition the instance builds on, and
 * whether the instance may replace the present version. For example, once the 3rd has overwritten the partition, a
 * rerun of the 1st must leave the 3rd's rows in place.
 *
 * <p>"Earlier" and "later" refer to the order of the daily runs ({@link Precedence}), not to when a write was
 * committed.
 */
public final class PartitionHistory {
    /** Where the rows that an instance should see can be found. */
    public sealed interface Version {
        /** The table as it is now. */
        record Present() implements Version {}

        /** The partition had no rows. */
        record Absent() implements Version {}

        /** @param location empty if it was never recorded */
        record Stored(Optional<String> location) implements Version {}
    }

    private final Partition partition;
    private final Precedence precedence;
    private final InstanceKey self;
    private final List<TableWrite> writes;

    /** The last commit with which this instance, or one before it, replaced the partition. */
    private final long lastReplaced;

    /** @param writes all that cover the partition */
    public PartitionHistory(Partition partition, List<TableWrite> writes, InstanceKey self, Precedence precedence) {
        this.partition = partition;
        this.precedence = precedence;
        this.self = self;
        this.writes = writes;
        this.lastReplaced = writes.stream()
                .filter(write -> write.replacesRows()
                        && !write.ahead()
                        && !write.isAside(partition)
                        && !precedence.isAfter(write.instance(), self))
                .mapToLong(TableWrite::commit)
                .max()
                .orElse(0);
    }

    public Optional<TableWrite> own() {
        return writes.stream().filter(write -> write.instance().equals(self)).findFirst();
    }

    /** The write that the daily runs would have made last before this instance. */
    public Optional<TableWrite> predecessor() {
        return writes.stream()
                .filter(write -> !write.instance().equals(self) && !precedence.isAfter(write.instance(), self))
                .reduce(this::laterOf);
    }

    /** The writes of later instances whose rows the partition still has, or that still decide what it has. */
    public List<TableWrite> later() {
        return writes.stream()
                .filter(write -> precedence.isAfter(write.instance(), self) && !isUndone(write) && !isOneOff(write))
                .toList();
    }

    /** Whether this instance sees the rows of an earlier write, because no instance in between has replaced them. */
    public boolean showsThrough(TableWrite earlier) {
        return writes.stream()
                .noneMatch(write -> write.kind() == TableWrite.Kind.REPLACE
                        && precedence.isAfter(write.instance(), earlier.instance())
                        && precedence.isAfter(self, write.instance()));
    }

    /**
     * Whether a later instance has written the partition, so that this instance must leave it as it is. A run ahead of
     * its time never counts as later.
     */
    public boolean isHeldByLater() {
        return later().stream().anyMatch(write -> !write.ahead());
    }

    /** Whether a later instance removed the partition that an earlier one had written. */
    public boolean wasDroppedLater() {
        return predecessor().isPresent()
                && later().stream()
                        .anyMatch(
                                write -> write.replacesRows() && write.dropped().contains(partition));
    }

    public boolean isFirstWrittenLaterOnSameDate() {
        return predecessor().isEmpty()
                && later().stream().anyMatch(write -> write.instance().bizdate().equals(self.bizdate()));
    }

    /** Whether the partition has lost its rows since the last write, which must then have been done by hand. */
    public boolean wasEmptied(boolean hasRows) {
        return !hasRows
                && writes.stream()
                        .filter(write -> !write.isAside(partition))
                        .max(Comparator.comparingLong(TableWrite::commit))
                        .filter(write ->
                                write.hasRows() && !write.dropped().contains(partition) && !isRebuiltWithout(write))
                        .isPresent();
    }

    /**
     * Whether this instance builds on the partition's present version, supposing that it has not written the partition
     * itself.
     */
    public boolean followsPresent() {
        return later().isEmpty()
                && predecessor().filter(write -> write.isAside(partition)).isEmpty();
    }

    /**
     * Whether the rows that this instance appends must be added to the version that {@link #start} gives, since the
     * present version is not the one on which the instance builds.
     */
    public boolean appendNeedsStart() {
        return own().filter(TableWrite::replacesRows).isPresent()
                || later().stream().anyMatch(TableWrite::replacesRows)
                || predecessor().filter(write -> write.isAside(partition)).isPresent();
    }

    /** The version on which this instance builds: the one that the daily runs would have left just before it. */
    public Version start() {
        Optional<TableWrite.Start> first = own().map(TableWrite::start).filter(TableWrite.Start::isKnown);
        if (own().isEmpty() && later().isEmpty()) {
            return new Version.Present();
        }
        // The version that the instance found has any changes that were made by hand, so it serves while it is not
        // outdated.
        Optional<TableWrite> newer = predecessor()
                .filter(write -> first.isEmpty() || write.commit() > first.get().commit());
        if (newer.isPresent()) {
            return new Version.Stored(newer.get().after());
        }
        return own().map(TableWrite::start)
                .filter(start -> start.isKnown() || !start.hadRows(partition))
                .or(this::startOfFirstWrite)
                .<Version>map(
                        start -> start.hadRows(partition) ? new Version.Stored(start.version()) : new Version.Absent())
                .orElse(new Version.Stored(Optional.empty()));
    }

    /**
     * Returns the last commit whose changes survive when this instance and the later ones are computed again from
     * {@link #start}. Anything else that was done to the partition after that commit is lost. Empty if a later instance
     * has replaced the partition anyway.
     */
    public OptionalLong lastCommitKept() {
        if (later().stream().anyMatch(write -> write.kind() == TableWrite.Kind.REPLACE)) {
            return OptionalLong.empty();
        }
        Stream<Long> known = Stream.of(
                        predecessor().map(TableWrite::commit),
                        own().map(write -> write.replacesRows()
                                ? write.commit()
                                : write.start().commit()),
                        startOfFirstWrite().map(TableWrite.Start::commit))
                .flatMap(Optional::stream);
        return known.mapToLong(commit -> commit).max();
    }

    /** The appends that later instances of the same date have made. */
    public List<TableWrite> laterAppendsOfTheDay() {
        return later().stream()
                .filter(write ->
                        !write.replacesRows() && write.instance().bizdate().equals(self.bizdate()))
                .toList();
    }

    /** The later writes that were computed from this instance's, directly or not. */
    public List<TableWrite> builtOnOwn() {
        List<TableWrite> later = later();
        List<TableWrite> fresh = later.stream()
                .filter(write -> write.kind() == TableWrite.Kind.REPLACE)
                .toList();
        return later.stream()
                .filter(write -> write.kind() != TableWrite.Kind.REPLACE
                        && fresh.stream().noneMatch(other -> precedence.isAfter(write.instance(), other.instance())))
                .toList();
    }

    /** The same history as the instance of another write sees it. */
    public PartitionHistory seenBy(TableWrite write) {
        return new PartitionHistory(partition, writes, write.instance(), precedence);
    }

    /** A run that builds its table anew leaves out the partitions that it does not write. */
    private boolean isRebuiltWithout(TableWrite write) {
        return !partition.equals(Partition.WHOLE_TABLE) && write.partitions().contains(Partition.WHOLE_TABLE);
    }

    /** How the partition was before any instance wrote it. */
    private Optional<TableWrite.Start> startOfFirstWrite() {
        return writes.stream()
                .map(TableWrite::start)
                .filter(TableWrite.Start::isKnown)
                .min(Comparator.comparingLong(TableWrite.Start::commit))
                // A write by 0.1.0 may be older than any whose start is known.
                .filter(start -> writes.stream()
                        .allMatch(write ->
                                write.change().isPresent() || write.start().isKnown()));
    }

    /**
     * Whether a write no longer counts, because this instance or an earlier one has since replaced the partition. That
     * happens to a write that was ahead of its time, and when the daily runs start anew on a removed partition.
     */
    private boolean isUndone(TableWrite write) {
        return write.commit() < lastReplaced;
    }

    /** A manual or removed task that filled many days at once must not keep each day's own task from mending it. */
    private boolean isOneOff(TableWrite write) {
        return !write.instance().task().equals(self.task())
                && !precedence.isScheduled(write.instance().task())
                && PartitionDays.of(partition)
                        .filter(day -> day.isBefore(write.instance().bizdate()))
                        .isPresent();
    }

    private TableWrite laterOf(TableWrite one, TableWrite other) {
        if (precedence.isAfter(one.instance(), other.instance())) {
            return one;
        }
        return precedence.isAfter(other.instance(), one.instance()) || other.commit() > one.commit() ? other : one;
    }
}
