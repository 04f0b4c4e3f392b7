package dev.daybreak.sql.print;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Records for each field which relations its value is computed from, and whether computing it can fail. {@link Guards}
 * needs both to foresee where an engine may move a condition that mentions the field.
 */
final class Origins {
    /**
     * @param sources the relations whose rows a value is computed from, each known by its first field
     * @param mayFail whether that computation can fail, which an engine may repeat wherever it moves a condition to
     */
    private record Origin(Set<Field> sources, boolean mayFail) {}

    private final Map<Field, Origin> origins = new HashMap<>();

    /** Call it for each relation after its inputs. */
    void note(Relation relation) {
        if (relation instanceof Relation.Project project) {
            for (Assignment column : project.columns()) {
                boolean windowed = Trees.anyMatch(column.value(), Expr.Aggregation.class::isInstance);
                origins.putIfAbsent(
                        column.field(), new Origin(sources(column.value()), !windowed && mayFail(column.value())));
            }
            return;
        }
        List<Field> fields = relation.fields();
        boolean renames = relation instanceof Relation.Shared || relation instanceof Relation.SetOperation;
        for (int i = 0; i < fields.size(); i++) {
            int place = i;
            boolean mayFail = renames
                    && Trees.inputs(relation).stream()
                            .anyMatch(input -> mayFail(input.fields().get(place).ref()));
            origins.putIfAbsent(fields.get(i), new Origin(Set.of(fields.get(0)), mayFail));
        }
    }

    Set<Field> sources(Expr value) {
        return originsIn(value).flatMap(origin -> origin.sources().stream()).collect(toUnmodifiableSet());
    }

    boolean mayFail(Expr value) {
        return Trees.mayFail(value) || originsIn(value).anyMatch(Origin::mayFail);
    }

    /** Whether a comparison sets the rows of two sources side by side, so that an engine can join by it. */
    boolean links(Expr.Compare compare) {
        Set<Field> left = sources(compare.left());
        Set<Field> right = sources(compare.right());
        return !left.isEmpty() && !right.isEmpty() && Collections.disjoint(left, right);
    }

    private Stream<Origin> originsIn(Expr value) {
        List<Origin> found = new ArrayList<>();
        Trees.walk(value, part -> {
            if (part instanceof Expr.Ref ref && origins.containsKey(ref.field())) {
                found.add(origins.get(ref.field()));
            }
        });
        return found.stream();
    }
}
