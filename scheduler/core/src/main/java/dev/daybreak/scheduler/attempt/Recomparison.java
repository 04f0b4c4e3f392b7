package dev.daybreak.scheduler.attempt;

import dev.daybreak.engine.diff.Sameness;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.ObjectEdit;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableEdit;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.workspace.Comparisons;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.instance.Differences.Finding;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.vantage.Replaced;
import dev.daybreak.scheduler.vantage.Standpoint;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares a change set with the rows that it replaces, on the columns that their readers use. Publishing then makes
 * stale only the readers for which something has changed. The comparison may take long, so it is done before the
 * queue's lock is taken.
 *
 * @param rows compares rows in a workspace that shows the change set
 */
public record Recomparison(Comparisons rows, ChangeSet changes, StateQueries queries) {
    private static final Logger LOG = LoggerFactory.getLogger(Recomparison.class);

    public Differences ofWriteByHand() {
        return find(Optional.empty(), false, edit -> Replaced.PRESENT_ROWS);
    }

    /**
     * For an instance that has published before. If an annotation ties a child to it, all columns are compared, since
     * that child may use any of them.
     */
    Differences ofRerun(Standpoint self) {
        Optional<InstanceKey> key = Optional.of(self.key());
        return find(
                key,
                !queries.reads().columnsUsed(self.key().toString(), key).isEmpty(),
                edit -> Replaced.by(self, edit));
    }

    private Differences find(Optional<InstanceKey> writer, boolean inFull, Function<TableEdit, Replaced> replaced) {
        Map<String, List<Finding>> found = new HashMap<>();
        Map<TableName, PartitionFilter> written = changes.footprint().writes();
        for (TableEdit edit : changes.tables()) {
            PartitionFilter partitions = written.get(edit.table());
            if (partitions != null) {
                Set<ColumnSet> used =
                        new HashSet<>(queries.reads().columnsUsed(edit.table().toString(), writer));
                Replaced old = replaced.apply(edit);
                if (inFull || old.contested()) {
                    used.add(ColumnSet.ALL);
                }
                found.put(
                        edit.table().toString(),
                        used.isEmpty() ? List.of() : compareIfPossible(edit.table(), partitions, old, used));
            }
        }
        Differences differences = new Differences(true, found);
        for (ObjectEdit edit : changes.objects()) {
            if (edit.kind() == ObjectKind.VIEW && rows.changesNothing(edit)) {
                differences = differences.withUnchanged(edit.name().toString());
            }
        }
        return differences;
    }

    /** A rerun is how a damaged partition is mended, so old rows that cannot be read only count as changed. */
    private List<Finding> compareIfPossible(
            TableName table, PartitionFilter written, Replaced old, Set<ColumnSet> used) {
        try {
            return compare(table, written, old, used);
        } catch (DaybreakException | IllegalStateException | UncheckedIOException e) {
            LOG.debug("Could not compare the rows of {}", table, e);
            return List.of();
        }
    }

    private List<Finding> compare(TableName table, PartitionFilter written, Replaced old, Set<ColumnSet> used) {
        Optional<TableRows> present = rows.published(table, written);
        Optional<TableRows> next = rows.present(table, written);
        if (present.isEmpty()
                || next.isEmpty()
                || (old.contested() && old.ownVersion().isEmpty())) {
            return List.of();
        }
        List<Sameness> pairs = new ArrayList<>();
        old.ownVersion().ifPresent(own -> pairs.add(rows.sameness(TableRows.of(own, written), next.get())));
        if (!old.isHeldByLater(Partition.WHOLE_TABLE)) {
            Predicate<StoredFile> published = file -> !old.isHeldByLater(file.partition());
            pairs.add(rows.sameness(present.get().where(published), next.get().where(published)));
        }
        // If the columns of all readers together are the same, one query has answered for each of them.
        ColumnSet together = used.stream().reduce(ColumnSet.NONE, ColumnSet::plus);
        return Stream.concat(Stream.of(together), used.stream())
                .distinct()
                .map(columns -> new Finding(
                        columns,
                        pairs.stream()
                                .map(pair -> pair.differing(columns))
                                .reduce(PartitionFilter.NONE, PartitionFilter::or)))
                .toList();
    }
}
