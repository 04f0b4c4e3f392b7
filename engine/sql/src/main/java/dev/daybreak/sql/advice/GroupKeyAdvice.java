package dev.daybreak.sql.advice;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.GroupBy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Warns of a GROUP BY key that is not needed, because a {@code unique} check on its table proves that the other keys
 * already decide its value.
 */
final class GroupKeyAdvice {
    private final List<Relation.Scan> scans = new ArrayList<>();
    private final Map<Field, Field> renames = new HashMap<>();
    private final List<List<Field>> equalities = new ArrayList<>();
    private final Set<Field> fixed = new HashSet<>();
    private final Set<Integer> sharedBodies = new HashSet<>();
    private boolean selfJoin;

    private GroupKeyAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        List<Problem> problems = new ArrayList<>();
        if (subject.all(GroupBy.class).anyMatch(groupBy -> groupBy.elements().size() > 1)) {
            for (Relation root : subject.plan().relations()) {
                Trees.walk(root, relation -> {
                    if (relation instanceof Relation.Aggregate aggregate
                            && aggregate.keys().size() > 1
                            && aggregate.sets().size() == 1) {
                        new GroupKeyAdvice().inspect(subject, aggregate).ifPresent(problems::add);
                    }
                });
            }
        }
        return problems.stream();
    }

    private Optional<Problem> inspect(InspectedStatement subject, Relation.Aggregate aggregate) {
        collect(aggregate.input());
        // Two mentions of one WITH entry share their fields, which would make unrelated columns look the same.
        if (selfJoin) {
            return Optional.empty();
        }
        List<Field> keys = aggregate.keys().stream().map(this::origin).toList();
        return scans.stream()
                .flatMap(scan -> subject.task().uniqueKeys(scan.table().name()).stream()
                        .flatMap(unique -> advise(subject, aggregate, keys, scan, unique).stream()))
                .findFirst();
    }

    private Optional<Problem> advise(
            InspectedStatement subject,
            Relation.Aggregate aggregate,
            List<Field> keys,
            Relation.Scan scan,
            Set<String> unique) {
        // A check sees one run's rows, so it proves a key unique only within a partition.
        List<Field> identifying = scan.fields().stream()
                .filter(field ->
                        unique.contains(field.name()) || scan.partitionFields().contains(field))
                .toList();
        Set<Field> deciding = new HashSet<>();
        for (Field field : identifying) {
            Set<Field> same = equalTo(field);
            if (Collections.disjoint(same, keys)
                    && fixed.stream().map(this::origin).noneMatch(same::contains)) {
                return Optional.empty();
            }
            deciding.addAll(same);
        }
        List<Integer> redundant = IntStream.range(0, keys.size())
                .filter(at -> scan.fields().contains(keys.get(at)) && !deciding.contains(keys.get(at)))
                .boxed()
                .toList();
        if (redundant.isEmpty()
                || redundant.size() == keys.size()
                || !names(identifying).containsAll(unique)) {
            return Optional.empty();
        }
        return written(subject, aggregate).map(groupBy -> {
            List<String> columns = redundant.stream()
                    .map(at -> SelectParts.quoted(groupBy.get(at)))
                    .toList();
            return groupBy.get(redundant.get(0))
                    .span()
                    .warning(
                            Advice.REDUNDANT_GROUP_KEY,
                            "%s is unique on %s, so grouping by %s as well only widens the key; take it out of GROUP BY and select %s"
                                    .formatted(
                                            scan.table().name(),
                                            String.join(", ", new TreeSet<>(unique)),
                                            String.join(", ", columns),
                                            columns.stream()
                                                    .map(column -> "any_value(" + column + ")")
                                                    .collect(joining(", "))));
        });
    }

    /** A plan has no positions, so the clause is recognised by its columns. DISTINCT and views have none. */
    private static Optional<List<Expression>> written(InspectedStatement subject, Relation.Aggregate aggregate) {
        List<String> names = names(aggregate.keys());
        return subject.all(GroupBy.class)
                .map(GroupBy::keys)
                .filter(keys -> keys.size() == names.size()
                        && keys.stream().anyMatch(Expression.Column.class::isInstance)
                        && IntStream.range(0, keys.size())
                                .allMatch(at -> !(keys.get(at) instanceof Expression.Column column)
                                        || column.last().value().equals(names.get(at))))
                .findFirst();
    }

    private static List<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    private void collect(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            scans.add(scan);
        } else if (relation instanceof Relation.Aggregate || relation instanceof Relation.SetOperation) {
            return;
        } else if (relation instanceof Relation.Project project) {
            for (Assignment column : project.columns()) {
                if (column.value() instanceof Expr.Ref ref && !ref.field().equals(column.field())) {
                    renames.put(column.field(), ref.field());
                }
            }
        } else if (relation instanceof Relation.Shared shared) {
            if (!sharedBodies.add(shared.id())) {
                selfJoin = true;
                return;
            }
            List<Field> body = shared.body().fields();
            IntStream.range(0, body.size())
                    .forEach(at -> renames.put(shared.fields().get(at), body.get(at)));
        } else if (relation instanceof Relation.Filter filter) {
            collect(filter.condition());
        } else if (relation instanceof Relation.Join join && join.kind() != Relation.JoinKind.FULL) {
            collect(join.condition());
        }
        Trees.inputs(relation).forEach(this::collect);
    }

    private void collect(Expr condition) {
        if (condition instanceof Expr.And and) {
            and.terms().forEach(this::collect);
        } else if (condition instanceof Expr.Compare compare && compare.operator() == SqlComparison.EQUAL) {
            List<Field> sides = compare.operands().stream()
                    .map(side -> side instanceof Expr.Cast cast ? cast.operand() : side)
                    .flatMap(side -> side instanceof Expr.Ref ref ? Stream.of(ref.field()) : Stream.of())
                    .toList();
            if (sides.size() == 2) {
                equalities.add(sides);
            } else if (compare.operands().stream()
                    .anyMatch(side -> !Trees.anyMatch(side, Expr.Ref.class::isInstance))) {
                fixed.addAll(sides);
            }
        }
    }

    private Field origin(Field field) {
        Field source = renames.get(field);
        return source == null ? field : origin(source);
    }

    private Set<Field> equalTo(Field field) {
        Set<Field> same = new HashSet<>(Set.of(field));
        for (int known = 0; known < same.size(); ) {
            known = same.size();
            for (List<Field> pair : equalities) {
                List<Field> origins = pair.stream().map(this::origin).toList();
                if (!Collections.disjoint(same, origins)) {
                    same.addAll(origins);
                }
            }
        }
        return same;
    }
}
