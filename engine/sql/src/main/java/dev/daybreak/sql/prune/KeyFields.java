package dev.daybreak.sql.prune;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds the fields of a plan that hold a partition key, also under another name. Only conditions on those fields can
 * prune partitions, so pruning ignores all others.
 */
final class KeyFields {
    private KeyFields() {}

    /** One partition key of one scan. */
    record Origin(Relation.Scan scan, Field key) {}

    /** The partition keys of all scans, and every field that is one of them under another name. */
    static Map<Field, Origin> of(Relation root) {
        Map<Field, Origin> keys = new LinkedHashMap<>();
        Map<Field, List<Field>> copies = new HashMap<>();
        Trees.walk(root, relation -> {
            if (relation instanceof Relation.Scan scan) {
                scan.partitionFields().forEach(key -> keys.put(key, new Origin(scan, key)));
            }
            sources(relation)
                    .forEach(link -> copies.computeIfAbsent(link.to(), source -> new ArrayList<>())
                            .add(link.from()));
        });
        Deque<Field> pending = new ArrayDeque<>(keys.keySet());
        while (!pending.isEmpty()) {
            Field field = pending.pop();
            for (Field copy : copies.getOrDefault(field, List.of())) {
                if (keys.putIfAbsent(copy, Objects.requireNonNull(keys.get(field))) == null) {
                    pending.add(copy);
                }
            }
        }
        return keys;
    }

    /** From each field that a relation introduces to the fields of its inputs that it merely renames. */
    static List<Link> sources(Relation relation) {
        List<Link> links = new ArrayList<>();
        if (relation instanceof Relation.Project project) {
            project.columns()
                    .forEach(column ->
                            field(column.value()).ifPresent(source -> links.add(new Link(column.field(), source))));
        } else if (relation instanceof Relation.Shared || relation instanceof Relation.SetOperation) {
            for (Relation input : Trees.inputs(relation)) {
                List<Field> sources = input.fields();
                for (int at = 0; at < sources.size(); at++) {
                    links.add(new Link(relation.fields().get(at), sources.get(at)));
                }
            }
        }
        return links;
    }

    /** The field that an expression is, looking through the conversions that change no value. */
    static Optional<Field> field(Expr expression) {
        if (expression instanceof Expr.Cast cast) {
            DataType from = cast.operand().type();
            boolean widens = (from.isText() && cast.type() == DataType.Primitive.STRING)
                    || (from.isInteger() && cast.type() == DataType.Primitive.BIGINT);
            return widens ? field(cast.operand()) : Optional.empty();
        }
        return expression instanceof Expr.Ref ref ? Optional.of(ref.field()) : Optional.empty();
    }
}
