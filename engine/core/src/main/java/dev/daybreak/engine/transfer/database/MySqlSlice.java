package dev.daybreak.engine.transfer.database;

import com.google.common.base.CharMatcher;
import dev.daybreak.sql.plan.RowCondition;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Translates the condition of a REPLACE WHERE so that MySQL deletes exactly the rows that it means in Daybreak. MySQL's
 * usual collations take 'a', 'A' and 'á' for equal, and it compares a number with text as doubles, so the plain
 * condition could delete rows that the export does not replace.
 *
 * @param exactCollation a collation of utf8mb4 that tells all characters apart
 */
record MySqlSlice(RemoteTable table, RowCondition condition, MySqlZone zone, String exactCollation) {
    /** Without these, whatever matches exactly also matches by the column's collation. */
    private static final Pattern UNEQUAL = Pattern.compile("NOT|<|>|BETWEEN");

    PreparedStatement prepare(Connection connection, String verb) throws SQLException {
        String exact = condition.sql(name -> exactly(table.column(name)));
        String plain = condition.sql(name -> table.quoted(table.column(name)));
        // Only the plain condition can use an index on text, and so spare the other rows from being read and locked.
        List<String> conditions =
                exact.equals(plain) || UNEQUAL.matcher(condition.template()).find()
                        ? List.of(exact)
                        : List.of(plain, exact);
        List<Object> values = values();
        PreparedStatement statement = connection.prepareStatement(
                verb + " FROM " + table.name() + " WHERE (" + String.join(") AND (", conditions) + ")");
        for (int i = 0; i < conditions.size() * values.size(); i++) {
            statement.setObject(i + 1, values.get(i % values.size()));
        }
        return statement;
    }

    private String exactly(RemoteColumn column) {
        return MySqlDialect.isText(column)
                ? "CONVERT(" + table.quoted(column) + " USING utf8mb4) COLLATE " + exactCollation
                : table.quoted(column);
    }

    /** Each value in the type of the column that it is compared with. */
    private List<Object> values() {
        Iterator<String> names = condition.columns().iterator();
        Iterator<String> texts = condition.values().iterator();
        List<Object> values = new ArrayList<>();
        for (String comparison :
                condition.template().replaceAll("(BETWEEN \\S+) AND", "$1").split(" AND | OR ")) {
            Optional<RemoteColumn> column = Optional.empty();
            for (int i = CharMatcher.is('%').countIn(comparison); i > 0; i--) {
                column = Optional.of(table.column(names.next()));
            }
            for (int i = CharMatcher.is('?').countIn(comparison); i > 0; i--) {
                String text = texts.next();
                values.add(column.isEmpty() || comparison.contains("LIKE") ? text : typed(text, column.get()));
            }
        }
        return values;
    }

    private Object typed(String text, RemoteColumn column) {
        return switch (column.jdbcType()) {
            case Types.BOOLEAN, Types.BIT, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL ->
                number(text, column);
            case Types.DATE, Types.TIMESTAMP -> {
                LocalDateTime time = MySqlTimes.parse(text).orElseThrow(() -> unfit(text, column));
                yield StandardDialect.spell(MySqlDialect.isTimestamp(column) ? zone.toSession(time) : time);
            }
            default -> text;
        };
    }

    private static BigDecimal number(String text, RemoteColumn column) {
        try {
            return new BigDecimal(text.equals("true") ? "1" : text.equals("false") ? "0" : text);
        } catch (NumberFormatException e) {
            throw unfit(text, column);
        }
    }

    private static DaybreakException unfit(String text, RemoteColumn column) {
        return new DaybreakException(
                ErrorCode.BAD_VALUE,
                "REPLACE WHERE cannot compare the %s column %s with '%s'"
                        .formatted(column.typeName(), column.label(), text));
    }
}
