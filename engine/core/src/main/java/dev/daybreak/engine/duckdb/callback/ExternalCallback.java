package dev.daybreak.engine.duckdb.callback;

import com.google.common.collect.Lists;
import dev.daybreak.engine.BatchFunctions.BatchFunction;
import dev.daybreak.sql.function.ExternalCall;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/** The DuckDB function through which every call of a user's function passes, a chunk of rows at a time. */
final class ExternalCallback {

    private ExternalCallback() {}

    static void register(Connection connection, Function<String, BatchFunction> functions) throws SQLException {
        try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
            function.withName(ExternalCall.CALLBACK)
                    .withParameters(DuckDBColumnType.VARCHAR, DuckDBColumnType.VARCHAR)
                    .withReturnType(DuckDBColumnType.VARCHAR)
                    // Users' functions keep state, so DuckDB must neither fold nor repeat a call.
                    .withVolatile()
                    .withVectorizedFunction((chunk, results) -> apply(functions, chunk, results))
                    .register(connection);
        }
    }

    private static void apply(
            Function<String, BatchFunction> functions, DuckDBDataChunkReader chunk, DuckDBWritableVector results) {
        if (chunk.rowCount() > 0) {
            // A chunk of long values may not fit Java's heap, so they pass one at a time, both ways.
            List<String> rows = Lists.transform(chunk.stream().boxed().toList(), chunk.vector(1)::getString);
            String handle = chunk.vector(0).getString(0);
            var next = new AtomicLong();
            functions.apply(handle).apply(rows).forEach(result -> results.setString(next.getAndIncrement(), result));
        }
    }
}
