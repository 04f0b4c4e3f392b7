package dev.daybreak.dqc.scan;

import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that are measured: what an attempt staged for a table, or some of its stored partitions. */
public record CheckedRows(Workspace workspace, TableName table, Slice slice) {

    public List<StoredFile> files() {
        return workspace.files(table, slice);
    }

    /**
     * The rows that a metric is about. A new row can repeat a stored one, so duplicates are sought in the written
     * partitions as they would be published. Where that adds no rows, it is this object, and the scan can be shared.
     */
    public CheckedRows judgedBy(Metric metric) {
        if (!metric.kind().countsDuplicates() || !(slice instanceof Slice.Staged)) {
            return this;
        }
        CheckedRows whole = new CheckedRows(workspace, table, Slice.TOUCHED);
        return whole.count() == count() ? this : whole;
    }

    public long count() {
        return files().stream().mapToLong(StoredFile::rows).sum();
    }

    public Relation resolve(Statement query) {
        return ((Plan.Query) workspace.resolver().resolve(query, workspace.schemas())).rows();
    }

    public List<List<@Nullable Object>> fetch(Syntax.Select query) {
        return run(resolve(query.statement())).values();
    }

    /** Only the scan that Daybreak wrote is confined to the slice. A user's subquery sees what the script would. */
    public Rows run(Relation query) {
        return workspace.query(query, scan -> scan.position().isKnown() ? Slice.VISIBLE : slice);
    }
}
