package dev.daybreak.sql.external;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Splits a Spark query that calls users' functions into parts, called legs, which pass their rows on in files. The
 * operators that call a function run on DuckDB, and the joins, groups and windows around them stay on Spark. The
 * functions thus run beside Daybreak, where they can be watched and ended, and cannot bring down the Spark server that
 * all tasks share.
 */
public final class Relay {

    /**
     * A part of the query that one engine computes.
     *
     * @param local whether that is DuckDB
     */
    public record Leg(Relation rows, boolean local) {}

    /** A leg whose rows are stored, and the scan by which later legs read them. */
    public record Handover(Leg leg, Relation.Scan scan) {}

    private final Set<Field> used = new HashSet<>();
    private final Map<Integer, Relation> storedBodies = new HashMap<>();
    private final List<Handover> handovers = new ArrayList<>();
    private final Leg last;

    private Relay(Relation query) {
        if (Calls.anyUnder(query)) {
            used.addAll(query.fields());
            Trees.walk(query, this::noteUses);
            last = place(withSharedBodiesStored(query));
        } else {
            last = new Leg(query, false);
        }
    }

    public static Relay of(Relation query) {
        return new Relay(query);
    }

    /** In the order in which they must run. */
    public List<Handover> handovers() {
        return List.copyOf(handovers);
    }

    /** The leg that gives the query's rows. */
    public Leg last() {
        return last;
    }

    /** All that Spark computes. */
    public List<Relation> onSpark() {
        return Stream.concat(handovers.stream().map(Handover::leg), Stream.of(last))
                .filter(leg -> !leg.local())
                .map(Leg::rows)
                .toList();
    }

    /** Only the fields that something uses are handed over. Some operators use all of their input's, by position. */
    private void noteUses(Relation relation) {
        for (Expr expression : Trees.expressions(relation)) {
            Trees.walk(expression, part -> {
                if (part instanceof Expr.Ref ref) {
                    used.add(ref.field());
                } else if (part instanceof Expr.Subquery query) {
                    used.addAll(query.relation().fields());
                }
            });
        }
        if (relation instanceof Relation.Aggregate aggregate) {
            used.addAll(aggregate.keys());
        } else if (relation instanceof Relation.Shared
                || relation instanceof Relation.SetOperation
                || relation instanceof Relation.Recursion) {
            Trees.inputs(relation).forEach(input -> used.addAll(input.fields()));
        }
    }

    /** The mentions of a WITH entry may fall into different legs, and it must still be computed only once. */
    private Relation withSharedBodiesStored(Relation query) {
        Multiset<Integer> mentions = HashMultiset.create();
        Trees.walk(query, relation -> {
            if (relation instanceof Relation.Shared shared) {
                mentions.add(shared.id());
            }
        });
        return Trees.rewrite(
                query,
                relation -> relation instanceof Relation.Shared shared
                                && mentions.count(shared.id()) > 1
                                && canBeStored(shared.body())
                        ? new Relation.Shared(
                                shared.id(),
                                storedBodies.computeIfAbsent(shared.id(), id -> stored(place(shared.body()))),
                                shared.fields())
                        : relation);
    }

    /** It must not depend on an enclosing query. Files would lose the order that a function above it may count on. */
    private static boolean canBeStored(Relation body) {
        Set<Integer> openRecursions = new HashSet<>();
        Set<Integer> ownRecursions = new HashSet<>();
        Trees.walk(body, relation -> {
            if (relation instanceof Relation.LastRound round) {
                openRecursions.add(round.recursion());
            } else if (relation instanceof Relation.Recursion recursion) {
                ownRecursions.add(recursion.id());
            }
        });
        return ownRecursions.containsAll(openRecursions)
                && !Trees.isCorrelated(body)
                && (Calls.anyUnder(body) || !RowOrder.isSorted(body));
    }

    private Leg place(Relation relation) {
        if (!Calls.anyUnder(relation)) {
            return new Leg(relation, false);
        }
        if (relation instanceof Relation.Recursion) {
            return new Leg(relation, true);
        }
        if (Calls.anyIn(relation)) {
            return new Leg(relation.map(this::forDuckDb, UnaryOperator.identity()), true);
        }
        if (RowOrder.passesRowsOn(relation)) {
            Leg input = place(Trees.inputs(relation).get(0));
            return new Leg(relation.map(same -> input.rows(), UnaryOperator.identity()), input.local());
        }
        return new Leg(relation.map(this::forSpark, UnaryOperator.identity()), false);
    }

    private Relation forSpark(Relation input) {
        Leg leg = place(input);
        return leg.local() ? stored(leg) : leg.rows();
    }

    /** A sort goes with the function that it feeds, since files do not keep its order. */
    private Relation forDuckDb(Relation input) {
        if (RowOrder.isSorted(input)) {
            return input.map(this::forDuckDb, UnaryOperator.identity());
        }
        Leg leg = place(input);
        return leg.local() || onlyReads(leg.rows()) ? leg.rows() : stored(leg);
    }

    /**
     * Whether the relation only reads stored rows or literals. DuckDB can do that itself, and Spark would only copy
     * them.
     */
    private static boolean onlyReads(Relation relation) {
        if (relation instanceof Relation.Project project) {
            return project.columns().stream().allMatch(column -> column.value() instanceof Expr.Ref)
                    && onlyReads(project.input());
        }
        return relation instanceof Relation.Shared shared
                ? onlyReads(shared.body())
                : relation instanceof Relation.Scan || relation instanceof Relation.Values;
    }

    private Relation stored(Leg leg) {
        // The resolver's ids are not negative, and those that Spark's printer adds are near zero.
        int id = Integer.MIN_VALUE + handovers.size();
        List<Assignment> kept = leg.rows().fields().stream()
                .filter(used::contains)
                .map(Assignment::keep)
                .collect(toCollection(ArrayList::new));
        if (kept.isEmpty()) {
            kept.add(new Assignment(new Field(id, "row", Conditions.TRUE.type()), Conditions.TRUE));
        }
        Relation rows = new Relation.Project(leg.rows(), kept);
        List<Column> columns = IntStream.range(0, kept.size())
                .mapToObj(i -> new Column("c" + i, kept.get(i).field().type()))
                .toList();
        var table = new TableSchema(new TableName("", "leg" + (handovers.size() + 1)), columns, List.of());
        var scan = new Relation.Scan(id, table, rows.fields(), Position.NONE);
        handovers.add(new Handover(new Leg(rows, leg.local()), scan));
        return scan;
    }
}
