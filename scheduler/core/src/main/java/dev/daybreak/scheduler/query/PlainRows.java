package dev.daybreak.scheduler.query;

import dev.daybreak.project.calendar.InstanceKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.ResultQuery;
import org.jooq.exception.DataAccessException;

/**
 * Reads plain SQL straight from JDBC, for the queries that give a row for each task on every view of the home page. jOOQ
 * looks up and converts each value of such a row anew, which takes longer than the query.
 */
final class PlainRows {
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private PlainRows() {}

    static <T> List<T> of(ResultQuery<?> query, Reader<T> reader) {
        try (ResultSet rows = query.fetchResultSet()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        } catch (SQLException e) {
            throw new DataAccessException(e.getMessage(), e);
        }
    }

    static InstanceKey key(ResultSet row) throws SQLException {
        return new InstanceKey(
                row.getString("task"),
                row.getObject("bizdate", LocalDate.class),
                row.getObject("slot", LocalTime.class));
    }

    static Optional<Instant> instant(ResultSet row, String column) throws SQLException {
        return Optional.ofNullable(row.getObject(column, OffsetDateTime.class)).map(OffsetDateTime::toInstant);
    }
}
