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

    /** A name as a script must write it: in backquotes if it is a reserved word, or has unusual characters. */
    public static String name(String name) {
        return Words.name(name);
    }

    public static String backquoted(String name) {
        return Words.backquoted(name);
    }

    /** A string literal that stays on one line. */
    public static String string(String value) {
        return Words.string(value);
    }
}
