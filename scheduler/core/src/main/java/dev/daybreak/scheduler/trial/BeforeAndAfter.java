package dev.daybreak.scheduler.trial;

import static java.util.stream.Collectors.toCollection;

import dev.daybreak.engine.warehouse.PartitionWrite;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.TableDefinition;
import dev.daybreak.engine.warehouse.TableEdit;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.project.Project;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.trial.Course.Run;
import dev.daybreak.scheduler.vantage.Replaced;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Picks the two sets of rows that a trial compares for one instance and table: those that the instance leaves with the
 * edit ("after"), and those that it leaves without ("before").
 *
 * @param without the course without the edit; {@code with} is the one with it
 * @param old the run of the old script; when empty, the published rows are the "before"
 */
record BeforeAndAfter(Project project, Course without, Optional<Run> old, Course with, Run run) {
    /** A side is empty where it has no such table. */
    record Rows(Optional<TableRows> before, Optional<TableRows> after) {}

    /**
     * Returns the tables in which either script changes rows or columns. Like the other methods, it must be called
     * before the new run is added to its course.
     */
    Set<TableName> tables() {
        return Stream.concat(Stream.of(run), old.stream())
                .flatMap(each -> each.changes().tables().stream())
                .filter(edit -> !edit.written().equals(PartitionFilter.NONE) || addsColumns(edit))
                .map(TableEdit::table)
                .collect(toCollection(TreeSet::new));
    }

    /** Whether a later instance has written over the published rows, and their own version is no longer kept. */
    boolean lacksPublishedRows() {
        return run.changes().tables().stream()
                .filter(edit -> !onlyAdds(edit.table()))
                .map(this::replaced)
                .anyMatch(replaced ->
                        replaced.contested() && replaced.ownVersion().isEmpty());
    }

    Rows of(TableName table) {
        Optional<TableEdit> edit = editOf(run, table);
        Optional<TableEdit> oldEdit = old.flatMap(earlier -> editOf(earlier, table));
        PartitionFilter partitions = Stream.concat(edit.stream(), oldEdit.stream())
                .map(TableEdit::writtenApartFromWidening)
                .reduce(PartitionFilter.NONE, PartitionFilter::or);
        Optional<TableRows> after = (edit.isPresent()
                        ? with.leftBy(run, table)
                        : with.branch().table(table))
                .map(version -> TableRows.of(version, partitions));
        if (oldEdit.isEmpty()) {
            return new Rows(published(edit.orElseThrow()).map(version -> TableRows.of(version, partitions)), after);
        }
        Optional<TableRows> before =
                without.leftBy(old.orElseThrow(), table).map(version -> TableRows.of(version, partitions));
        if (edit.isPresent() && before.isPresent() && after.isPresent() && bothAppend(oldEdit.get(), edit.get())) {
            return new Rows(Optional.of(exchanged(after.get(), edit.get(), oldEdit.get())), after);
        }
        return new Rows(before, after);
    }

    /** An instance that only adds rows shares its table with others, whose changes in this trial are not its own. */
    private Optional<StoredTable> published(TableEdit edit) {
        if (onlyAdds(edit.table())) {
            return with.branch().table(edit.table());
        }
        Replaced replaced = replaced(edit);
        return replaced.contested() ? replaced.ownVersion() : without.branch().table(edit.table());
    }

    private Replaced replaced(TableEdit edit) {
        return Replaced.by(without.standpoint(project, run.key()), edit);
    }

    private boolean onlyAdds(TableName table) {
        return run.own().writes().stream()
                .filter(write -> write.table().equals(table))
                .noneMatch(TableWrite::replacesRows);
    }

    private static boolean bothAppend(TableEdit one, TableEdit other) {
        return one.definition().equals(other.definition())
                && Stream.concat(one.writes().stream(), other.writes().stream())
                        .allMatch(write -> write.kind() == PartitionWrite.Kind.APPEND);
    }

    /** The same rows, with those that the old script added in the place of the new one's. */
    private static TableRows exchanged(TableRows after, TableEdit edit, TableEdit oldEdit) {
        List<StoredFile> files = new ArrayList<>(after.files());
        edit.writes().forEach(write -> files.removeAll(write.files()));
        oldEdit.writes().forEach(write -> files.addAll(write.files()));
        return new TableRows(after.definition(), files);
    }

    private static boolean addsColumns(TableEdit edit) {
        return edit.origin().isPresent()
                && !edit.origin()
                        .map(TableDefinition::fileColumns)
                        .equals(edit.definition().map(TableDefinition::fileColumns));
    }

    private static Optional<TableEdit> editOf(Run run, TableName table) {
        return run.changes().tables().stream()
                .filter(edit -> edit.table().equals(table))
                .findFirst();
    }
}
