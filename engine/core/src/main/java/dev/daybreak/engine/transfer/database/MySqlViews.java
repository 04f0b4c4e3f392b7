package dev.daybreak.engine.transfer.database;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses a query that reads a view whose use of TIMESTAMP values could be an hour out; {@link OffsetQuery} explains
 * how that happens. The query's own text can be corrected, but a view's definition lives on the server and cannot.
 */
record MySqlViews(Connection connection, MySqlZone zone) {
    private static final String VIEWS = """
            SELECT concat(table_schema, '.', table_name), coalesce(view_definition, '') FROM information_schema.views
            WHERE table_name IN (%1$s) AND table_schema IN (database(), %1$s)""";

    void refuseIfTimesCouldBeOut(String query) throws SQLException {
        Set<String> seen = new HashSet<>();
        Deque<String> queries = new ArrayDeque<>(List.of(query));
        while (!queries.isEmpty()) {
            try (Statement statement = connection.createStatement();
                    ResultSet views = statement.executeQuery(
                            VIEWS.formatted(MySqlTokens.of(queries.pop()).namesAsLiterals()))) {
                while (views.next()) {
                    if (seen.add(views.getString(1))) {
                        check(views.getString(1), views.getString(2));
                        queries.add(views.getString(2));
                    }
                }
            }
        }
    }

    private void check(String view, String definition) throws SQLException {
        if (definition.isEmpty()) {
            throw refusal(view, "grant SHOW VIEW on it, so that its use of times can be checked");
        }
        if (!OffsetQuery.isRightAsItIs(definition, zone, connection)) {
            throw refusal(view, "select the TIMESTAMP columns from its tables, and compute with them after the load");
        }
    }

    private DaybreakException refusal(String view, String remedy) {
        return new DaybreakException(
                ErrorCode.UNSUPPORTED,
                "the server does not know the time zone %s, so what the view %s computes could be an hour out; load its zone tables with mysql_tzinfo_to_sql, or %s"
                        .formatted(zone.project(), view, remedy));
    }
}
