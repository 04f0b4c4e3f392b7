package dev.daybreak.engine.duckdb;

import com.google.common.collect.AbstractIterator;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.sql.type.DataType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a worker to write a query's rows to a file. The worker reads the rows as DuckDB computes them, so it holds only
 * a few at a time.
 */
record Export(RowsFormat format, List<RowsFormat.Heading> columns, String file) implements Serializable {
    private static final int BUFFER = 1 << 16;

    /** All that the driver says of an error that comes before the first row of a streamed result. */
    private static final String EARLY_ERROR = "Invalid Input Error: Invalid result set";

    RowsFormat.Written run(Setup setup, String sql) throws SQLException, IOException {
        try (Connection streaming = setup.startStreaming()) {
            return run(streaming, sql);
        } catch (SQLException e) {
            if (!EARLY_ERROR.equals(e.getMessage())) {
                throw e;
            }
        }
        // The query fails as early when it is not streamed, and the driver then gives the cause.
        try (Connection whole = setup.start(Setup.NO_FUNCTIONS)) {
            return run(whole, sql);
        }
    }

    private RowsFormat.Written run(Connection database, String sql) throws SQLException, IOException {
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(sql);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(file)), BUFFER)) {
            return format.write(columns, rowsOf(result), out);
        } catch (ReadFailure e) {
            throw e.error;
        }
    }

    private Iterator<List<@Nullable Object>> rowsOf(ResultSet result) {
        List<DataType> types = columns.stream().map(RowsFormat.Heading::type).toList();
        return new AbstractIterator<>() {
            @Override
            protected @Nullable List<@Nullable Object> computeNext() {
                try {
                    return result.next() ? row(result, types) : endOfData();
                } catch (SQLException e) {
                    throw new ReadFailure(e);
                }
            }
        };
    }

    private static List<@Nullable Object> row(ResultSet result, List<DataType> types) throws SQLException {
        List<@Nullable Object> row = new ArrayList<>(types.size());
        for (int i = 1; i <= types.size(); i++) {
            row.add(Result.plain(result.getObject(i)));
        }
        DuckDbValues.convert(row, types);
        return row;
    }

    /** Carries DuckDB's error out through the format. */
    private static final class ReadFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final SQLException error;

        ReadFailure(SQLException error) {
            super(error);
            this.error = error;
        }
    }
}
