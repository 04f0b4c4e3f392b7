package dev.daybreak.app.cli.change;

import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.operation.TableComparer;
import dev.daybreak.sql.format.EnumNames;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table's differences, as {@code diff} and {@code try} print them for programs. */
public record DiffJson(
        String table,
        Optional<String> bizdate,
        Optional<String> task,
        List<String> key,
        long rowsBefore,
        long rowsAfter,
        long added,
        long removed,
        long changed,
        long rounding,
        List<ColumnJson> columns,
        List<String> differIn,
        List<SampleJson> samples,
        String remark) {

    record ColumnJson(String name, String change, long rows, Optional<String> typeBefore, Optional<String> typeAfter) {}

    record SampleJson(
            String change,
            @Nullable Object before,
            @Nullable Object after,
            List<String> columns) {}

    public static DiffJson of(TableName table, TableComparer.Result result) {
        return of(table, result.bizdate(), Optional.empty(), result.diff(), result.sides());
    }

    static DiffJson of(
            TableName table, Optional<LocalDate> bizdate, Optional<String> task, TableDiff diff, String remark) {
        return new DiffJson(
                table.toString(),
                bizdate.map(Bizdates::format),
                task,
                diff.key(),
                diff.rowsBefore(),
                diff.rowsAfter(),
                diff.added(),
                diff.removed(),
                diff.changed(),
                diff.rounding(),
                diff.columns().stream()
                        .map(column -> new ColumnJson(
                                column.name(),
                                EnumNames.lower(column.kind()),
                                column.rows(),
                                column.before().map(String::valueOf),
                                column.after().map(String::valueOf)))
                        .toList(),
                diff.differIn(),
                diff.samples().stream().map(DiffJson::of).toList(),
                remark);
    }

    private static SampleJson of(TableDiff.Sample sample) {
        boolean added = sample.before().isEmpty();
        boolean removed = sample.after().isEmpty();
        return new SampleJson(
                added ? "added" : removed ? "removed" : "changed",
                added ? null : Cells.plain(sample.before()),
                removed ? null : Cells.plain(sample.after()),
                sample.differing());
    }
}
