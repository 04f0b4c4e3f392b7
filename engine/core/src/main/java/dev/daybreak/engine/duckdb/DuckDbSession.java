package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.EngineSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt's use of DuckDB: a connection to the shared one, and a worker for what must run apart from that. */
public final class DuckDbSession extends RunnerSession {
    private final ConnectionRunner shared;
    private final WorkerRunner worker;
    private final DistinctCounts counts;
    private final Runnable onClose;

    DuckDbSession(ConnectionRunner shared, WorkerRunner worker, DistinctCounts counts, Runnable onClose) {
        this(shared, worker, shared, counts, onClose);
    }

    private DuckDbSession(
            ConnectionRunner shared, WorkerRunner worker, Runner runner, DistinctCounts counts, Runnable onClose) {
        super(runner, counts);
        this.shared = shared;
        this.worker = worker;
        this.counts = counts;
        this.onClose = onClose;
    }

    @Override
    public EngineSession apart() {
        return new DuckDbSession(shared, worker, worker, counts, onClose);
    }

    /** Runs a statement in DuckDB's own dialect, as loads and exports need to, and gives its rows as text. */
    public List<List<@Nullable String>> texts(String sql) {
        try {
            List<List<@Nullable String>> rows = new ArrayList<>();
            for (List<@Nullable Object> row : shared.runForTexts(sql).rows()) {
                List<@Nullable String> texts = new ArrayList<>(row.size());
                row.forEach(value -> texts.add((String) value));
                rows.add(texts);
            }
            return rows;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    @Override
    public void cancel() {
        shared.cancel();
        worker.cancel();
    }

    @Override
    public void close() {
        onClose.run();
        shared.close();
    }
}
