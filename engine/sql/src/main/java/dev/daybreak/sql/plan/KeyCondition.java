package dev.daybreak.sql.plan;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A condition that uses only partition keys, so that an engine can test partitions against it without reading their
 * rows.
 *
 * @param keys the field that stands for each key, by the key's name, in the table's order
 */
public record KeyCondition(Map<String, Field> keys, Expr condition) {
    /** The index of each of these partitions, of which there is at least one, that meets the condition. */
    public Relation indexesAmong(List<Partition> partitions) {
        int freeId = keys.values().stream().mapToInt(Field::id).max().orElse(0) + 1;
        Field index = new Field(freeId, "index", Primitive.BIGINT);
        List<List<Expr>> rows = new ArrayList<>();
        for (Partition partition : partitions) {
            List<Expr> row = new ArrayList<>();
            keys.forEach((name, key) -> row.add(Conditions.keyValue(
                    key, Objects.requireNonNull(partition.values().get(name)))));
            row.add(new Expr.Constant(Primitive.BIGINT, (long) rows.size()));
            rows.add(row);
        }
        Relation all = new Relation.Values(Lists.joined(List.copyOf(keys.values()), List.of(index)), rows);
        return new Relation.Project(new Relation.Filter(all, condition), List.of(Assignment.keep(index)));
    }
}
