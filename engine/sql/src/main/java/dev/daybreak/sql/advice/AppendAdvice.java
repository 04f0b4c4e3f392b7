package dev.daybreak.sql.advice;

import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Alteration;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.PartitionSpec;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.syntax.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Warns of a statement that appends rows, which a second run of the script would add again on MaxCompute. In Daybreak a
 * rerun first takes back the earlier run's rows.
 */
final class AppendAdvice {
    private AppendAdvice() {}

    /** @param history one table's uses, in the script's order */
    static Optional<Problem> find(List<TableUse> history, boolean partitioned) {
        List<TableUse> before = new ArrayList<>();
        for (TableUse use : history) {
            if (use.kind() != TableUse.Kind.APPEND || Transfer.isIncremental(use.statement())) {
                before.add(use);
            } else if (before.stream().noneMatch(earlier -> makesRepeatable(earlier, use.statement()))) {
                return Optional.of(use.name().span().warning(Advice.RERUN_APPENDS, message(use, partitioned)));
            }
        }
        return Optional.empty();
    }

    private static String message(TableUse append, boolean partitioned) {
        return "on MaxCompute a retry or a backfill would add these rows a second time; write %s OVERWRITE TABLE %s%s"
                .formatted(
                        append.statement() instanceof Transfer ? "LOAD" : "INSERT",
                        SelectParts.quoted(append.name()),
                        partitioned ? " with the day's PARTITION" : ", or delete the day's rows first");
    }

    /** By removing what an earlier run added, or by looking at the table to see what is missing. */
    private static boolean makesRepeatable(TableUse earlier, Statement append) {
        Statement statement = earlier.statement();
        return switch (earlier.kind()) {
            case READ ->
                statement.position().equals(append.position())
                        && Children.all(append, Node.class).stream().anyMatch(AppendAdvice::canLeaveRowsOut);
            case OVERWRITE -> mayCover(target(statement), append);
            case MODIFY ->
                statement instanceof Write.Delete
                        || (statement instanceof Write.Truncate truncate && mayCover(truncate.partitions(), append));
            case ALTER ->
                statement instanceof Definition.Alter alter
                        && (alter.alteration() instanceof Alteration.DropPartitionsWhere
                                || (alter.alteration() instanceof Alteration.DropPartitions drop
                                        && mayCover(drop.partitions(), append)));
            case CREATE, CREATE_AS, DROP, APPEND -> RerunAdvice.startsAfresh(earlier);
        };
    }

    private static boolean canLeaveRowsOut(Node node) {
        return node instanceof Expression.InQuery
                || node instanceof Expression.Exists
                || node instanceof Expression.Subquery
                || node instanceof TableExpression.Join
                || (node instanceof QueryBody.SetOperation operation
                        && operation.operator() == QueryBody.SetOperator.EXCEPT);
    }

    /** False only where the two name different values of a key. No partitions at all mean the whole table. */
    private static boolean mayCover(List<PartitionSpec> cleared, Statement append) {
        Map<Name, Expression> appended = new HashMap<>();
        target(append).forEach(partition -> appended.putAll(fixedKeys(partition)));
        return cleared.isEmpty()
                || cleared.stream()
                        .anyMatch(partition -> fixedKeys(partition).entrySet().stream()
                                .allMatch(key -> appended.getOrDefault(key.getKey(), key.getValue())
                                        .equals(key.getValue())));
    }

    private static List<PartitionSpec> target(Statement statement) {
        PartitionSpec partition = null;
        if (statement instanceof Write.Insert insert) {
            partition = insert.partition();
        } else if (statement instanceof Transfer.LoadFiles load) {
            partition = load.partition();
        }
        return partition == null ? List.of() : List.of(partition);
    }

    private static Map<Name, Expression> fixedKeys(PartitionSpec partition) {
        Map<Name, Expression> keys = new HashMap<>();
        for (PartitionSpec.Entry entry : partition.entries()) {
            if (entry.operator() == BinaryOperator.EQUAL && entry.value() instanceof Literal.Text text) {
                keys.put(entry.key(), text);
            }
        }
        return keys;
    }
}
