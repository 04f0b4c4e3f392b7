package dev.daybreak.sql.infer;

import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Span;
import java.util.regex.Pattern;

/**
 * Guesses which columns of an undeclared table are partition keys, from conditions such as {@code ds = '${bizdate}'} or
 * a comparison with {@code MAX_PT}.
 */
record KeyFilters(Scope scope, Variables variables) {
    private static final Pattern USUAL_KEY =
            Pattern.compile("ds|dt|pt|hh|hr|p_(date|day|dt|month|hour)|(ds|dt|pt)_\\w+");
    private static final Pattern BOUND_DATE = Pattern.compile("['\"]?\\d{4}-?\\d\\d(-?\\d\\d){0,2}['\"]?");

    void find(Expression condition) {
        if (condition instanceof Expression.Chain chain) {
            chain.operands().forEach(this::find);
        } else if (condition instanceof Expression.Binary binary
                && binary.operator().isComparison()) {
            boolean equal = binary.operator() == BinaryOperator.EQUAL;
            check(binary.left(), binary.right(), equal);
            check(binary.right(), binary.left(), equal);
        } else if (condition instanceof Expression.Between between) {
            check(between.operand(), between.high(), false);
        } else if (condition instanceof Expression.InList in) {
            in.values().forEach(value -> check(in.operand(), value, false));
        }
    }

    private void check(Expression operand, Expression written, boolean equal) {
        Expression bound = variables.writtenOut(written);
        if (!(operand instanceof Expression.Column column)
                || !Children.own(written, Expression.Column.class).isEmpty()) {
            return;
        }
        Draft.Slot slot = scope.value(column).column();
        if (slot == null) {
            return;
        }
        if (Children.own(bound, Expression.Call.class).stream()
                .anyMatch(call -> call.name().last().equals("max_pt"))) {
            slot.table().suspectKey(slot.name(), new Reason("compared with MAX_PT", operand));
        } else if (USUAL_KEY.matcher(slot.name()).matches()) {
            slot.table().suspectKey(slot.name(), new Reason("named like a partition key, and filtered", operand));
        } else if (equal && isDateVariable(bound.span()) && !slot.table().hasKeys()) {
            slot.table().suspectKey(slot.name(), new Reason("equal to a date variable", operand));
        }
    }

    private static boolean isDateVariable(Span bound) {
        return bound.written().contains("$") && BOUND_DATE.matcher(bound.text()).matches();
    }
}
