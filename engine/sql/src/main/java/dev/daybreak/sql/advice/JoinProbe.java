package dev.daybreak.sql.advice;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query that finds out whether a join gave some row of its main table several partners. Only joins on an equality are
 * probed, since the others are meant to multiply.
 *
 * @param query gives no row if nothing was multiplied; otherwise one for {@link #finding}
 * @param partner the first table on the side that has the duplicates
 */
public record JoinProbe(Relation query, Relation.Scan partner, List<String> keyNames) {
    /** A probe for each join of a relation, but not for those in the subqueries of its expressions. */
    public static List<JoinProbe> of(Relation root) {
        List<JoinProbe> probes = new ArrayList<>();
        collect(root, List.of(), new HashSet<>(), probes);
        return probes;
    }

    /** @param row the rows that were multiplied, the rows that they became, the worst one's partners, and its key */
    public Problem finding(String path, List<? extends @Nullable Object> row) {
        String key = IntStream.range(0, keyNames.size())
                .mapToObj(at -> keyNames.get(at) + " = " + row.get(at + 3))
                .collect(joining(", "));
        return Problem.warning(
                path,
                partner.position(),
                Advice.JOIN_MULTIPLIES_ROWS,
                "the join with %s multiplied %s %s into %s through duplicate keys: %s matches %s of its rows; if one was meant, make that side unique on the key first"
                        .formatted(
                                partner.table().name(),
                                row.get(0),
                                Objects.equals(row.get(0), 1L) ? "row" : "rows",
                                row.get(1),
                                key,
                                row.get(2)));
    }

    /** @param filters the conditions of the WHERE above, without which a join would seem to match more than it does */
    private static void collect(Relation relation, List<Expr> filters, Set<Integer> shared, List<JoinProbe> probes) {
        if (relation instanceof Relation.Shared mention && !shared.add(mention.id())) {
            return;
        }
        List<Expr> below = new ArrayList<>();
        if (relation instanceof Relation.Filter filter) {
            below.addAll(conjuncts(filter.condition()));
        }
        if (relation instanceof Relation.Filter
                || relation instanceof Relation.Join
                || relation instanceof Relation.Generate) {
            below.addAll(filters);
        }
        Trees.inputs(relation).forEach(input -> collect(input, below, shared, probes));
        if (relation instanceof Relation.Join join && join.kind().keepsRightFields()) {
            probe(join, filters).ifPresent(probes::add);
        }
    }

    private static Optional<JoinProbe> probe(Relation.Join join, List<Expr> filters) {
        boolean mirrored = join.kind() == Relation.JoinKind.RIGHT;
        Relation main = mirrored ? join.right() : join.left();
        Relation other = mirrored ? join.left() : join.right();
        List<Expr> conditions = new ArrayList<>(conjuncts(join.condition()));
        filters.stream()
                .filter(filter -> join.fields().containsAll(fields(filter)))
                .filter(filter -> !Trees.anyMatch(filter, Expr.Subquery.class::isInstance))
                .forEach(conditions::add);
        List<Field> keys = conditions.stream()
                .flatMap(condition -> partnerKey(condition, main, other).stream())
                .distinct()
                .toList();
        return Trees.scans(other).stream()
                .filter(scan -> !keys.isEmpty())
                .findFirst()
                .map(scan -> new JoinProbe(
                        new ProbeQuery().repeats(main, other, Conditions.all(conditions), keys),
                        scan,
                        keys.stream().map(Field::name).toList()));
    }

    /** The fields of the partner that an equality between the two sides compares. */
    private static List<Field> partnerKey(Expr condition, Relation main, Relation other) {
        List<Field> fields = fields(condition);
        boolean equality = condition instanceof Expr.Compare compare
                && (compare.operator() == SqlComparison.EQUAL || compare.operator() == SqlComparison.NULL_SAFE_EQUAL);
        return equality && !Collections.disjoint(fields, main.fields())
                ? fields.stream().filter(other.fields()::contains).toList()
                : List.of();
    }

    private static List<Expr> conjuncts(Expr condition) {
        return condition instanceof Expr.And and
                ? and.terms().stream().flatMap(term -> conjuncts(term).stream()).toList()
                : List.of(condition);
    }

    private static List<Field> fields(Expr expression) {
        List<Field> fields = new ArrayList<>();
        Trees.walk(expression, part -> {
            if (part instanceof Expr.Ref ref) {
                fields.add(ref.field());
            }
        });
        return fields;
    }
}
