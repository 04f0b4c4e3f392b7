package dev.daybreak.scheduler.vantage;

import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.decision.PartitionHistory;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Keeps a late run from overwriting a snapshot. A load that names no date, such as a full copy of a source table, can
 * only fetch today's rows. Run again for a past date, it would replace that day's rows with today's, and nothing could
 * bring them back.
 */
record Snapshots(Standpoint self, Histories histories, Revisions revisions) {
    /**
     * The tables that a late run must leave as they are.
     *
     * @throws Refusal.Thrown if somebody asked for this very task, and so expects it to load
     */
    Set<TableName> toKeep(List<Statement> script, Consumer<String> log) {
        Set<TableName> snapshots = self.dating().snapshots(self.bound(), script, revisions::isExternal);
        if (snapshots.isEmpty()) {
            return Set.of();
        }
        Set<TableName> kept = new TreeSet<>();
        for (TableName table : self.bound().tables(Role.WRITTEN)) {
            if (!snapshots.contains(self.bound().template(table))) {
                continue;
            }
            Optional<String> stored = self.has(Request.Flag.RELOAD) ? Optional.empty() : stored(table);
            if (stored.isPresent() && isNamed()) {
                throw Refusal.of(
                                "its load names no date, so it would put what the source has today in the place of "
                                        + stored.get(),
                                List.of(self.remedies().with("Replace it all the same", Request.Flag.RELOAD)))
                        .thrown();
            }
            stored.ifPresent(unused -> kept.add(table));
            log.accept(stored.map(name -> "the snapshot in " + name + " is kept; --reload replaces it")
                    .orElse("its load names no date, so " + table + " gets a snapshot of today for this past date"));
        }
        return kept;
    }

    /** A partition that holds this date's snapshot. What an earlier instance left there is meant to be replaced. */
    private Optional<String> stored(TableName name) {
        PartitionFilter target = self.plannedWrites(self.key(), name);
        List<Partition> filled = revisions.table(name).stream()
                .flatMap(table -> table.storedFiles(target))
                .filter(file -> file.rows() > 0)
                .map(StoredFile::partition)
                .distinct()
                .toList();
        if (filled.isEmpty()) {
            return Optional.empty();
        }
        TableWrites writes = histories.all(name, filled);
        // Where the script does not say which partitions are this date's, only its own record can.
        boolean unsure = self.dating().accumulates(self.task(), self.bound().template(name))
                || (!self.hasDateInName(name) && target.coversAll());
        return filled.stream()
                .filter(partition -> {
                    PartitionHistory history = writes.of(partition);
                    return history.own()
                            .map(own -> !own.ahead())
                            .orElse(!unsure
                                    && history.predecessor().isEmpty()
                                    && history.later().isEmpty());
                })
                .findFirst()
                .map(partition -> Standpoint.name(name, partition));
    }

    private boolean isNamed() {
        if (self.request()
                .filter(request -> request.only().contains(self.key()))
                .isPresent()) {
            return true;
        }
        return !self.has(Request.Flag.RESUME)
                && self.request().stream()
                        .flatMap(request -> request.tasks().stream())
                        .anyMatch(name -> name.equals(self.task().name())
                                || name.equals(self.task().path()));
    }
}
