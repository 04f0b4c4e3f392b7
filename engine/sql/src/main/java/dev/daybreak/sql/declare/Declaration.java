package dev.daybreak.sql.declare;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A CREATE statement as it was when it last took effect. It is remembered so that a later run can tell whether the
 * statement has been edited.
 *
 * @param sql with the values of its variables
 * @param filling the query of {@code CREATE TABLE … AS}, or else empty. Its variables are unbound, since a date would
 *     differ on every run
 */
public record Declaration(String sql, String filling, Shape shape) {
    private static final Pattern LAYOUT =
            Pattern.compile("('(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")|--.*+|\\s++|(.)");

    static Declaration of(Statement statement, Shape shape) {
        return new Declaration(statement.span().text(), fillingOf(statement), shape);
    }

    /** Whether a statement says what this one did. Layout, remarks and the case of keywords do not count. */
    boolean isRestatedBy(Statement statement) {
        if (sayTheSame(sql, statement.span().text())) {
            return true;
        }
        return !filling.isEmpty()
                && filling.equals(fillingOf(statement))
                && statement instanceof Definition.CreateTable now
                && parsed(sql).stream()
                        .anyMatch(old -> old instanceof Definition.CreateTable then
                                && then.columns().equals(now.columns())
                                && then.options().equals(now.options()));
    }

    /** Whether both create their table from a query, and not from the same one. */
    boolean isFilledOtherwiseThan(Statement statement) {
        return !filling.isEmpty()
                && statement instanceof Definition.CreateTable now
                && now.query() != null
                && !filling.equals(fillingOf(statement))
                && parsed(sql).stream()
                        .noneMatch(old -> old instanceof Definition.CreateTable then
                                && now.query().equals(then.query()));
    }

    static boolean sayTheSame(String one, String other) {
        if (one.equals(other)) {
            return true;
        }
        List<Statement> statements = parsed(one);
        return !statements.isEmpty() && statements.equals(parsed(other));
    }

    private static List<Statement> parsed(String sql) {
        try {
            return Parser.parse(SourceText.of("", sql)).statements();
        } catch (DaybreakException storedUnderAnOlderGrammar) {
            return List.of();
        }
    }

    /** Text with unbound variables cannot be parsed, so layout and remarks are taken out by pattern. */
    private static String fillingOf(Statement statement) {
        if (!(statement instanceof Definition.CreateTable create) || create.query() == null) {
            return "";
        }
        StringBuilder bare = new StringBuilder();
        LAYOUT.matcher(create.query().span().written()).results().forEach(piece -> {
            if (piece.group(1) != null) {
                bare.append(piece.group(1));
            } else if (piece.group(2) != null) {
                bare.append(piece.group(2).toLowerCase(Locale.ROOT));
            }
        });
        return bare.toString();
    }
}
