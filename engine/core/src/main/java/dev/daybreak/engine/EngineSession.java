package dev.daybreak.engine;

import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.setting.Tuning;
import dev.daybreak.sql.table.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * Runs one statement at a time. A fault in the user's data or SQL is a {@code DaybreakException}, which need not have
 * a position; any other exception is the platform's.
 */
public interface EngineSession extends AutoCloseable {
    /** Replaces this session's tuning. An engine that divides its work by itself ignores it. */
    default void tune(Tuning tuning) {}

    /**
     * The same session, running its statements where they can neither exhaust Daybreak's memory nor refuse to stop. An
     * engine that runs elsewhere anyway returns itself.
     */
    default EngineSession apart() {
        return this;
    }

    /**
     * Announces the files that a statement will scan, for SQL that does not come from {@link #print}. A confined engine
     * refuses to open any file that it has not been told of.
     */
    default void expect(List<Path> files) {}

    /** The query that computes a relation on this engine, each scan reading the files that {@code inputs} gives. */
    String print(Relation relation, Function<Relation.Scan, TableFiles> inputs);

    /** Runs a query whose result has these columns, and fetches at most {@code maxRows} rows. */
    Rows query(String sql, List<Column> columns, int maxRows);

    /**
     * Writes a query's rows as Parquet, matching the target's columns by position. Without dynamic keys there is at
     * least one file, even for no rows.
     */
    List<StagedFile> stage(String sql, StageTarget target);

    /** The same for a query that only copies rows, where flat memory is worth more than further threads. */
    default List<StagedFile> stageCopy(String sql, StageTarget target) {
        return stage(sql, target);
    }

    /** The engine's plan for a query, as text. */
    String explain(String sql);

    /** Makes the running call and all later ones throw {@code CancellationException}. For any thread. */
    void cancel();

    @Override
    void close();
}
