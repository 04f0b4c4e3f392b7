package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt's use of DuckDB: a connection to the shared one, and a worker for what must run apart from that. */
public final class DuckDbSession extends RunnerSession {
    /** When this many sessions in quick succession have read a large table, the last of them copies it into memory. */
    public static final int READS_BEFORE_COPYING = TableCopies.READS_BEFORE_COPYING;

    private final ConnectionRunner shared;
    private final WorkerRunner worker;
    private final DistinctCounts counts;
    private final TableCopies.Loan copies;
    private final boolean apart;
    private final Runnable onClose;

    DuckDbSession(
            ConnectionRunner shared,
            WorkerRunner worker,
            DistinctCounts counts,
            TableCopies.Loan copies,
            Runnable onClose) {
        this(shared, worker, counts, copies, false, onClose);
    }

    private DuckDbSession(
            ConnectionRunner shared,
            WorkerRunner worker,
            DistinctCounts counts,
            TableCopies.Loan copies,
            boolean apart,
            Runnable onClose) {
        super(apart ? worker : shared, counts);
        this.shared = shared;
        this.worker = worker;
        this.counts = counts;
        this.copies = copies;
        this.apart = apart;
        this.onClose = onClose;
    }

    @Override
    public EngineSession apart() {
        return new DuckDbSession(shared, worker, counts, copies, true, onClose);
    }

    /** A worker has a DuckDB of its own, without the copies. */
    @Override
    Optional<TableCopy> copyOf(TableFiles table, Set<FileColumn> columns) {
        return apart ? Optional.empty() : copies.copyOf(table, columns);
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
        copies.close();
        shared.close();
    }
}
