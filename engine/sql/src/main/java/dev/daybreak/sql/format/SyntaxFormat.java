package dev.daybreak.sql.format;

import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Statement;

/** The text of a tree, on one line, with keywords in upper case and only the brackets that it needs. */
public final class SyntaxFormat {
    private SyntaxFormat() {}

    public static String statement(Statement statement) {
        return statement.accept(new StatementFormat());
    }

    public static String expression(Expression expression) {
        return ExpressionFormat.of(expression);
    }
}
