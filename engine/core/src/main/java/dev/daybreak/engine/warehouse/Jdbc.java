package dev.daybreak.engine.warehouse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, leaving its transaction to its owner. */
record Jdbc(Connection connection) {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Borrows a connection on which each statement commits by itself. */
    static <T> T with(DataSource source, Function<Jdbc, T> work) {
        try (Connection connection = source.getConnection()) {
            return work.apply(new Jdbc(connection));
        } catch (SQLException e) {
            throw new CatalogException(e);
        }
    }

    static void run(DataSource source, Consumer<Jdbc> work) {
        with(source, jdbc -> {
            work.accept(jdbc);
            return true;
        });
    }

    static <T> T inTransaction(DataSource source, Function<Jdbc, T> work) {
        try (Connection connection = source.getConnection()) {
            connection.setAutoCommit(false);
            try {
                Jdbc jdbc = new Jdbc(connection);
                // A process that freezes while it holds the commit lock must not stop all the others for ever.
                jdbc.update("SET LOCAL idle_in_transaction_session_timeout = '2min'");
                T result = work.apply(jdbc);
                connection.commit();
                return result;
            } catch (RuntimeException e) {
                connection.rollback();
                throw e;
            }
        } catch (SQLException e) {
            throw new CatalogException(e);
        }
    }

    <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            try (ResultSet rows = statement.executeQuery()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
                return results;
            }
        } catch (SQLException e) {
            throw new CatalogException(e);
        }
    }

    /** The result of a query that gives one number. */
    long number(String sql, @Nullable Object... arguments) {
        return query(sql, row -> row.getLong(1), arguments).get(0);
    }

    int update(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new CatalogException(e);
        }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            Object value = arguments[i];
            statement.setObject(i + 1, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
        }
    }
}
