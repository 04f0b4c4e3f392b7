package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The functions that ask about tables. They are answered here, so that partitions can be pruned by their values. */
record SchemaFunctions(Context context, Expression.Call call, List<Expr> arguments) {
    static final Set<String> NAMES = Set.of("max_pt", "table_exists", "partition_exists");

    Expr value() {
        String function = call.name().last();
        List<String> texts = arguments.stream().map(this::text).toList();
        if (texts.isEmpty() || (texts.size() > 1) != function.equals("partition_exists")) {
            throw call.error(
                    ErrorCode.INVALID_ARGUMENT,
                    function + " takes a table's name"
                            + (function.equals("partition_exists") ? " and its partition values" : ""));
        }
        TableName table = context.tableName(texts.get(0).strip());
        if (function.equals("max_pt")) {
            return latest(table);
        }
        if (!context.schemas.isLive()) {
            throw new UnknownDefinition();
        }
        boolean exists = function.equals("table_exists")
                ? context.exists(table)
                : context.schemas.hasPartition(table, partition(partitioned(table), texts.subList(1, texts.size())));
        return exists ? Conditions.TRUE : Conditions.FALSE;
    }

    private Expr latest(TableName table) {
        if (!context.schemas.isLive()) {
            return new Expr.LatestPartition(table);
        }
        return Literals.text(context.schemas
                .latestPartition(partitioned(table).name())
                .orElseThrow(() -> call.error(ErrorCode.UNKNOWN_PARTITION, table + " has no partition with rows")));
    }

    private TableSchema partitioned(TableName name) {
        TableSchema table = context.readable(name).orElseThrow(() -> context.missing(name, call, List.of()));
        if (!table.isPartitioned()) {
            throw call.error(ErrorCode.INVALID_ARGUMENT, name + " is not partitioned");
        }
        return table;
    }

    private Partition partition(TableSchema table, List<String> values) {
        List<Column> keys = table.partitionColumns();
        if (values.size() > keys.size()) {
            throw call.error(
                    ErrorCode.INVALID_ARGUMENT,
                    table.name() + " has only " + Relations.counted(keys.size(), "partition key"));
        }
        Map<String, String> partition = new LinkedHashMap<>();
        values.forEach(value -> partition.put(keys.get(partition.size()).name(), value));
        return new Partition(partition);
    }

    private String text(Expr argument) {
        Object value = Literals.valueOf(argument);
        if (value != null) {
            return value.toString();
        }
        throw call.error(ErrorCode.INVALID_ARGUMENT, "the arguments of " + call.name() + " must be literals");
    }
}
