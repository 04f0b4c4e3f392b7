package dev.daybreak.sql.plan;

import dev.daybreak.sql.syntax.Definition;
import java.util.List;
import java.util.Objects;

/**
 * What {@code CREATE FUNCTION name AS 'package.Class' USING 'resources'} or CREATE SQL FUNCTION declares.
 *
 * @param sql what follows the name of an SQL function; empty for one that has a class
 */
public record UserFunction(String name, String className, List<String> resources, String sql) {

    public UserFunction {
        resources = List.copyOf(resources);
        // An earlier release stored no such member.
        sql = Objects.requireNonNullElse(sql, "");
    }

    public static UserFunction of(Definition.CreateFunction statement) {
        return new UserFunction(
                statement.name().last(),
                statement.className(),
                statement.resources(),
                statement.routine() == null ? "" : statement.routine().span().text());
    }

    public boolean isSql() {
        return !sql.isEmpty();
    }
}
