package dev.daybreak.dqc.nan;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.List;

/** Gives out fields whose ids a plan does not have yet. */
final class NewFields {
    private int lastId;

    NewFields(Relation plan) {
        Trees.walk(plan, relation -> passOver(relation.fields()));
        Trees.walkExpressions(plan, part -> {
            if (part instanceof Expr.Lambda lambda) {
                passOver(lambda.parameters());
            }
        });
    }

    Field like(Expr value) {
        return new Field(++lastId, "measured", value.type());
    }

    Assignment holding(Expr value) {
        return new Assignment(like(value), value);
    }

    private void passOver(List<Field> taken) {
        taken.forEach(field -> lastId = Math.max(lastId, field.id()));
    }
}
