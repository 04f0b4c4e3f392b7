package dev.daybreak.project.columns;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.flow.ColumnReads;
import dev.daybreak.sql.flow.ResolvedStatement;
import dev.daybreak.sql.footprint.Footprints;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an instance is going to read, as far as its script and its checks tell.
 *
 * @param sealed whether its result depends on nothing else: no file, database, process or user's function
 */
public record TaskReads(Map<TableName, Read> tables, boolean sealed) {
    public record Read(PartitionFilter partitions, ColumnSet columns) {
        static final Read ALL = new Read(PartitionFilter.ALL, ColumnSet.ALL);
    }

    public static TaskReads of(Project project, BoundTask task, Schemas schemas) {
        Map<TableName, Read> reads = new HashMap<>();
        boolean sealed = false;
        if (task.task().kind() == Task.Kind.SQL) {
            ProjectNames names = project.config().names();
            Script script = task.scriptWithChecks();
            List<ResolvedStatement> resolved =
                    ResolvedStatement.all(script.statements(), task.newResolver(), schemas, names);
            Map<TableName, PartitionFilter> partitions =
                    Footprints.of(script, task.newResolver(), schemas, names).reads();
            Map<TableName, ColumnSet> columns = ColumnReads.of(resolved);
            Set<TableName> resources = resolved.stream()
                    .flatMap(statement -> statement.resourceTables().stream())
                    .collect(toSet());
            for (TableName table : Sets.union(partitions.keySet(), columns.keySet())) {
                reads.put(
                        table,
                        resources.contains(table)
                                ? Read.ALL
                                : new Read(
                                        partitions.getOrDefault(table, PartitionFilter.ALL),
                                        columns.getOrDefault(table, ColumnSet.ALL)));
            }
            reads.keySet().removeAll(task.tables(Role.PRIVATE));
            sealed = !task.tables(Role.WRITTEN).isEmpty()
                    && !task.task().tables().hasGateOutput()
                    && resolved.stream().noneMatch(TaskReads::looksOutside)
                    && reads.keySet().stream()
                            .allMatch(table -> schemas.findFiles(table).isEmpty());
        }
        task.tables(Role.INPUT).forEach(input -> reads.putIfAbsent(input, Read.ALL));
        return new TaskReads(reads, sealed);
    }

    private static boolean looksOutside(ResolvedStatement resolved) {
        return resolved.isUnknown()
                || !resolved.functions().isEmpty()
                || resolved.statement() instanceof Transfer.LoadFiles
                || resolved.statement() instanceof Transfer.LoadQuery;
    }
}
