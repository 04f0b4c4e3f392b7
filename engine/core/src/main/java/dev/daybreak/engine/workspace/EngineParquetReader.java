package dev.daybreak.engine.workspace;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.warehouse.ParquetReader;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.nio.file.Path;
import java.util.List;

/** Reads files with DuckDB, in a process of its own, since a damaged file can crash the code that decodes it. */
public record EngineParquetReader(Engines engines) implements ParquetReader {
    private static final int FILES_A_QUERY = 100;
    private static final List<Column> RESULT = List.of(
            new Column("place", DataType.Primitive.BIGINT),
            new Column("row_count", DataType.Primitive.BIGINT),
            new Column("digest", DataType.Primitive.STRING));

    @Override
    public List<Reading> read(List<Path> files) {
        if (files.isEmpty()) {
            return List.of();
        }
        try (EngineSession session = engines.get(Engines.DUCKDB).open()) {
            // If no query can run, that must not pass for damage to every file.
            session.apart().query("SELECT 0, 0, ''", RESULT, 1);
            return Lists.partition(files, FILES_A_QUERY).stream()
                    .flatMap(some -> read(session.apart(), some).stream())
                    .toList();
        }
    }

    /** A file that fails is found by halving. */
    private static List<Reading> read(EngineSession session, List<Path> files) {
        try {
            return session.query(DuckDbSql.readingWhole(files), RESULT, Integer.MAX_VALUE).values().stream()
                    .<Reading>map(row -> new Whole((Long) requireNonNull(row.get(1))))
                    .toList();
        } catch (DaybreakException | IllegalStateException e) {
            if (files.size() > 1) {
                return Lists.partition(files, (files.size() + 1) / 2).stream()
                        .flatMap(half -> read(session, half).stream())
                        .toList();
            }
            String error =
                    e instanceof DaybreakException wrong ? wrong.problem().message() : String.valueOf(e.getMessage());
            Path file = files.get(0);
            return List.of(new Broken(error.replace(file.toString(), String.valueOf(file.getFileName()))));
        }
    }
}
