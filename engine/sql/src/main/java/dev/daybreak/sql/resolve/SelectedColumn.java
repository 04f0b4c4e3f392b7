package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.syntax.Node;

/** One column of a select list, over the columns of the FROM clause. */
record SelectedColumn(String name, Expr value, Node written) {
    /** The name that MaxCompute gives to an unnamed column. */
    static String defaultName(int index) {
        return "_c" + index;
    }
}
