package dev.daybreak.sql.advice;

import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.lineage.TableUse.Kind;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Warns of what goes wrong when a script runs twice, on the next day, or for two dates at once. It is shown the
 * statements in order, and judges each table by all that the script does to it.
 */
final class RerunAdvice {
    /** Past a name's start, temp is as likely a temperature. */
    private static final Pattern TEMPORARY_NAME = Pattern.compile("(^te?mp|_tmp)\\d*(_|$)");

    private final TaskFacts task;
    private final Map<TableName, List<TableUse>> uses = new LinkedHashMap<>();
    private final List<TableUse> inOrder = new ArrayList<>();
    private final Set<TableName> partitioned = new HashSet<>();
    private final Set<TableName> keyed = new HashSet<>();
    private final Set<TableName> fresh = new HashSet<>();

    RerunAdvice(TaskFacts task) {
        this.task = task;
    }

    void note(Statement statement, Schemas schemas) {
        for (TableUse use : Lineage.of(List.of(statement), task.names()).uses()) {
            inOrder.add(use);
            uses.computeIfAbsent(use.table(), table -> new ArrayList<>()).add(use);
            boolean declaresKeys = use.kind().creates()
                    && statement instanceof Definition.CreateTable create
                    && !create.options().partitionedBy().isEmpty();
            if (declaresKeys
                    || schemas.find(use.table())
                            .filter(TableSchema::isPartitioned)
                            .isPresent()) {
                partitioned.add(use.table());
            }
            boolean declaresPrimaryKey = use.kind().creates()
                    && statement instanceof Definition.CreateTable create
                    && !create.options().primaryKey().isEmpty();
            if (declaresPrimaryKey
                    || schemas.find(use.table())
                            .filter(table -> !table.primaryKey().isEmpty())
                            .isPresent()) {
                keyed.add(use.table());
            }
            if (startsAfresh(use)) {
                fresh.add(use.table());
            }
        }
    }

    /** Whether the statements so far have dropped the table, or created it without IF NOT EXISTS. */
    boolean isFresh(TableName table) {
        return fresh.contains(table);
    }

    Lineage lineage() {
        return new Lineage(inOrder);
    }

    Stream<Problem> find() {
        return uses.values().stream().flatMap(history -> {
            boolean hidden = !new Lineage(history).privateTables().isEmpty();
            return Stream.of(
                            undated(history, hidden),
                            hidden || keyed.contains(history.get(0).table())
                                    ? Optional.<Problem>empty()
                                    : AppendAdvice.find(
                                            history,
                                            partitioned.contains(history.get(0).table())),
                            dropsHistory(history, hidden))
                    .flatMap(Optional::stream);
        });
    }

    static boolean startsAfresh(TableUse use) {
        return use.kind() == Kind.DROP
                || (use.kind().creates()
                        && use.statement() instanceof Definition.CreateTable create
                        && !create.ifNotExists());
    }

    private Optional<Problem> undated(List<TableUse> history, boolean hidden) {
        TableName table = history.get(0).table();
        Optional<TableUse> made = history.stream()
                .filter(use -> use.kind().creates() || use.kind() == Kind.OVERWRITE)
                .filter(use -> !(use.statement() instanceof Definition.CreateView))
                .filter(use -> !(use.statement() instanceof Definition.CreateTable create && create.temporary()))
                .findFirst();
        if (made.isEmpty()
                || !task.isScheduled()
                || partitioned.contains(table)
                || SelectParts.hasVariable(made.get().name())) {
            return Optional.empty();
        }
        boolean feedsScript = history.stream()
                .dropWhile(use -> !use.kind().writesRows())
                .anyMatch(use -> use.kind() == Kind.READ && feedsAnotherTable(use));
        boolean ownUse = hidden || task.isExcludedOutput(table) || (feedsScript && isFresh(table));
        if (!TEMPORARY_NAME.matcher(table.name()).find() && (!ownUse || task.isReadByOtherTasks(table))) {
            return Optional.empty();
        }
        return Optional.of(warning(
                made.get(),
                Advice.TEMP_TABLE_NOT_DATED,
                "every date uses the one temporary table %1$s, so on MaxCompute two that run at once overwrite each other; name it %1$s_${bizdate}"
                        .formatted(table)));
    }

    private boolean feedsAnotherTable(TableUse read) {
        return Lineage.of(List.of(read.statement()), task.names()).uses().stream()
                .anyMatch(use -> use.kind().writesRows() && !use.table().equals(read.table()));
    }

    private Optional<Problem> dropsHistory(List<TableUse> history, boolean hidden) {
        return history.stream()
                .filter(use -> task.isScheduled() && !hidden && partitioned.contains(use.table()))
                .filter(use -> use.statement() instanceof Definition.Drop
                        || (use.statement() instanceof Write.Truncate truncate
                                && truncate.partitions().isEmpty())
                        || (use.kind().creates()
                                && use.statement() instanceof Definition.CreateTable create
                                && create.orReplace()))
                .filter(use -> !SelectParts.hasVariable(use.name()))
                .findFirst()
                .map(
                        use -> warning(
                                use,
                                Advice.DROPS_HISTORY,
                                "every run drops all the partitions of " + use.table()
                                        + ", earlier days' too; write CREATE TABLE IF NOT EXISTS, and INSERT OVERWRITE the day's partition"));
    }

    private static Problem warning(TableUse use, Advice code, String message) {
        return use.name().span().warning(code, message);
    }
}
