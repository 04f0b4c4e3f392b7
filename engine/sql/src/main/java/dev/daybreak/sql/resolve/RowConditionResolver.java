package dev.daybreak.sql.resolve;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.RowCondition;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.UnaryOperator;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Resolves the condition of REPLACE WHERE. Another database evaluates that condition, so it may hold only what every
 * supported database understands.
 */
final class RowConditionResolver {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

    private final Environment environment;
    private final List<String> columns = new ArrayList<>();
    private final List<String> values = new ArrayList<>();

    private RowConditionResolver(Environment environment) {
        this.environment = environment;
    }

    static RowCondition resolve(Environment environment, Expression where) {
        RowConditionResolver resolver = new RowConditionResolver(environment);
        String template = resolver.condition(where);
        return new RowCondition(template, List.copyOf(resolver.columns), List.copyOf(resolver.values));
    }

    private String condition(Expression written) {
        if (written instanceof Expression.Chain chain && chain.operator() != ChainOperator.CONCAT) {
            String operator = " " + chain.operator().symbol() + " ";
            return chain.operands().stream().map(this::condition).collect(joining(operator, "(", ")"));
        }
        if (written instanceof Expression.Unary not && not.operator() == UnaryOperator.NOT) {
            return "NOT (" + condition(not.operand()) + ")";
        }
        if (written instanceof Expression.Binary binary
                && COMPARISONS.contains(binary.operator().symbol())) {
            return operand(binary.left()) + " " + binary.operator().symbol() + " " + operand(binary.right());
        }
        if (written instanceof Expression.IsNull test) {
            return operand(test.operand()) + " IS" + not(test.negated()) + " NULL";
        }
        if (written instanceof Expression.Between between) {
            return operand(between.operand()) + not(between.negated()) + " BETWEEN " + operand(between.low()) + " AND "
                    + operand(between.high());
        }
        if (written instanceof Expression.InList in) {
            return operand(in.operand())
                    + not(in.negated())
                    + in.values().stream().map(this::operand).collect(joining(", ", " IN (", ")"));
        }
        if (written instanceof Expression.Like like && !like.regex()) {
            return operand(like.operand()) + not(like.negated()) + " LIKE " + operand(like.pattern());
        }
        throw unsupported(written);
    }

    private String operand(Expression written) {
        if (written instanceof Expression.Column column && column.parts().size() == 1) {
            columns.add(column.parts().get(0).value());
            return "%s";
        }
        values.add(written instanceof Literal.Numeric number ? number.digits() : constant(written));
        return "?";
    }

    private String constant(Expression written) {
        Expr resolved;
        try {
            resolved = environment
                    .expressions(environment.noColumns(), Clause.perRow("REPLACE WHERE"))
                    .resolve(written);
        } catch (DaybreakException usesColumns) {
            throw unsupported(written);
        }
        Object value = resolved instanceof Expr.Constant constant ? constant.value() : null;
        if (value == null || value instanceof byte[]) {
            throw unsupported(written);
        }
        return value instanceof LocalDateTime time
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ')
                : value.toString();
    }

    private static String not(boolean negated) {
        return negated ? " NOT" : "";
    }

    private static DaybreakException unsupported(Expression written) {
        return written.error(
                ErrorCode.UNSUPPORTED,
                "REPLACE WHERE compares columns with literals, by =, <, IN, BETWEEN, LIKE or IS NULL, joined by AND, OR and NOT");
    }
}
