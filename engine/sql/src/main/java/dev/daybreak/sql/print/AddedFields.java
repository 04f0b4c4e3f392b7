package dev.daybreak.sql.print;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;

/** Creates the extra fields that the steps before printing add to a plan, with ids that no other field has. */
final class AddedFields {
    /** The resolver's ids are not negative. */
    private int lastId;

    Assignment holding(String name, Expr value) {
        lastId--;
        return new Assignment(new Field(lastId, name, value.type()), value);
    }
}
