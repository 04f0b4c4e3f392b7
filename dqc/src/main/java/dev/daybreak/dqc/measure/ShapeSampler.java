package dev.daybreak.dqc.measure;

import com.google.common.primitives.Ints;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.dqc.scan.DatedPartitions;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.engine.Background;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Reads the rows from which a table's shape is taken. */
final class ShapeSampler {
    /** A table with no more rows than this, and no more cells, is read whole. */
    private static final int MOST_ROWS = 8192;

    private static final int MOST_CELLS = 160_000;

    /** Enough to tell a change in one row of fifty from chance. */
    private static final int SAMPLE = 2048;

    /** A very wide table gives fewer rows, so that the time spent in Java stays bounded, but never fewer than this. */
    private static final int FEWEST_ROWS = 512;

    private final Workspace workspace;
    private final TableSchema table;
    private final Optional<String> dateKey;

    /** @param rows today's, whose partitions show which key holds the date */
    ShapeSampler(CheckedRows rows, LocalDate bizdate) {
        this.workspace = rows.workspace();
        this.table = workspace.schemas().find(rows.table()).orElseThrow();
        List<Partition> partitions =
                rows.files().stream().map(StoredFile::partition).distinct().toList();
        this.dateKey = DatedPartitions.find(table, partitions, PartitionFilter.ALL, bizdate)
                .map(DatedPartitions::column);
    }

    boolean hasDateKey() {
        return dateKey.isPresent();
    }

    /**
     * The columns to describe: all but the date key. Other partition keys are included, so that a missing partition,
     * such as one country's, shows as drift.
     */
    List<Column> columns() {
        return table.allColumns().stream()
                .filter(column -> !dateKey.equals(Optional.of(column.name())))
                .toList();
    }

    CheckedRows stored(PartitionFilter partitions) {
        return new CheckedRows(workspace, table.name(), new Slice.Stored(partitions));
    }

    /**
     * Begins to read the rows in the background, if they are few enough to be read whole. Sampling a larger table keeps
     * the engine busy, so running it beside the other checks would gain nothing.
     */
    Optional<Background<Rows>> startReading(CheckedRows rows) {
        return rows.count() <= mostReadWhole()
                ? workspace.startSample(table.name(), rows.slice(), columns())
                : Optional.empty();
    }

    private int mostReadWhole() {
        return Ints.constrainToRange(MOST_CELLS / columns().size(), FEWEST_ROWS, MOST_ROWS);
    }

    TableSample sample(CheckedRows rows, LocalDate bizdate) {
        List<Column> columns = columns();
        int whole = mostReadWhole();
        int size = rows.count() <= whole ? whole : Math.min(whole, SAMPLE);
        return TableSample.of(workspace.sample(table.name(), rows.slice(), columns, size), rows.count(), bizdate);
    }
}
