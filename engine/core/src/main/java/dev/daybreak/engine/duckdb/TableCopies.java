package dev.daybreak.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in DuckDB's memory the columns of large tables that one attempt after another reads, as in a backfill. Scanning
 * such a copy saves decoding Parquet. Safe to share between threads.
 *
 * <p>A copy belongs to exact files, not to a table's name. It is found by their paths and change times, after the
 * warehouse has chosen and checked them as for any scan. So a copy cannot stand in for another version, or for a file
 * that has been damaged or mended since.
 *
 * <p>A copy is dropped only when nobody has read it between two sweeps, and never to make room for another. Tables that
 * do not fit together therefore cannot keep pushing each other out.
 */
final class TableCopies {
    /** Making a copy takes about as long as this many scans save by it. */
    static final int READS_BEFORE_COPYING = 10;

    /** A smaller table takes only a moment to decode. */
    static final long FEWEST_ROWS = 100_000;

    /** The recent reads of one list of files. */
    private static final class Demand {
        final Set<FileColumn> columns = new HashSet<>();
        int unservedReads;
        boolean readSinceSweep;
        boolean beingCopied;

        @Nullable
        TableCopy copy;
    }

    private final long mostBytes;
    private final Executor later;
    private final Consumer<TableCopy> drop;
    private final Map<HashCode, Demand> demands = new HashMap<>();
    private final List<TableCopy> copies = new ArrayList<>();
    private final Set<Loan> loans = new HashSet<>();
    private long copiesBegun;
    private boolean sweepIsDue;

    /**
     * @param later runs a sweep after a delay, which is how long an unread copy is kept at least
     * @param drop removes a copy from DuckDB
     */
    TableCopies(long mostBytes, Executor later, Consumer<TableCopy> drop) {
        this.mostBytes = mostBytes;
        this.later = later;
        this.drop = drop;
    }

    synchronized long bytes() {
        return copies.stream().mapToLong(TableCopy::bytes).sum();
    }

    /** @param runner makes the copies that this session's reads call for */
    synchronized Loan lendTo(Runner runner) {
        Loan loan = new Loan(runner);
        loans.add(loan);
        return loan;
    }

    /** One session's use of the copies. Those that it has been given stay until it is closed. */
    final class Loan implements AutoCloseable {
        private final Runner runner;
        private final Set<HashCode> counted = new HashSet<>();
        private final Set<TableCopy> held = new HashSet<>();

        private Loan(Runner runner) {
            this.runner = runner;
        }

        /** A copy that has these columns of the files' rows. If the files are read often enough, it is made now. */
        Optional<TableCopy> copyOf(TableFiles table, Set<FileColumn> columns) {
            if (table.knownRows() < FEWEST_ROWS || !TableCopy.mayFit(table, columns, mostBytes)) {
                return Optional.empty();
            }
            return identity(table).flatMap(files -> {
                Demand demand = noteRead(files, columns);
                Set<FileColumn> wanted = startCopying(demand);
                if (!wanted.isEmpty()) {
                    copy(table, wanted, demand);
                }
                return borrow(demand, columns);
            });
        }

        @Override
        public void close() {
            synchronized (TableCopies.this) {
                loans.remove(this);
            }
        }

        /** A session counts once, since a script that reads a table many times may still be its last reader. */
        private Demand noteRead(HashCode files, Set<FileColumn> columns) {
            synchronized (TableCopies.this) {
                Demand demand = demands.computeIfAbsent(files, unused -> new Demand());
                demand.readSinceSweep = true;
                if (demand.copy == null || !demand.copy.columns().containsAll(columns)) {
                    demand.columns.addAll(columns);
                    demand.unservedReads += counted.add(files) ? 1 : 0;
                }
                arrangeSweep();
                return demand;
            }
        }

        private void copy(TableFiles table, Set<FileColumn> columns, Demand demand) {
            TableCopy made = null;
            try {
                Optional<TableCopy> reserved = reserve(columns, TableCopy.bytesFor(table, columns, runner), this);
                if (reserved.isPresent()) {
                    reserved.get().fill(table, runner);
                    made = reserved.get();
                }
            } catch (SQLException notCopied) {
                // The query reads the files instead, and meets the same error only if it needs the same values.
            } finally {
                endCopying(demand, made);
            }
        }

        private Optional<TableCopy> borrow(Demand demand, Set<FileColumn> columns) {
            synchronized (TableCopies.this) {
                Optional<TableCopy> copy = Optional.ofNullable(demand.copy)
                        .filter(found -> found.columns().containsAll(columns));
                copy.ifPresent(held::add);
                return copy;
            }
        }
    }

    /** The columns that the caller is to copy now; none if it is too early, or if another session is at it. */
    private synchronized Set<FileColumn> startCopying(Demand demand) {
        if (demand.beingCopied || demand.unservedReads < READS_BEFORE_COPYING) {
            return Set.of();
        }
        demand.beingCopied = true;
        return Set.copyOf(demand.columns);
    }

    private synchronized Optional<TableCopy> reserve(Set<FileColumn> columns, long bytes, Loan maker) {
        if (bytes > mostBytes - bytes()) {
            return Optional.empty();
        }
        copiesBegun++;
        TableCopy copy = new TableCopy(copiesBegun, columns, bytes);
        copies.add(copy);
        maker.held.add(copy);
        return Optional.of(copy);
    }

    /** A copy that failed, or that a wider one replaces, is left for the sweep. */
    private synchronized void endCopying(Demand demand, @Nullable TableCopy made) {
        demand.beingCopied = false;
        demand.unservedReads = 0;
        demand.readSinceSweep = true;
        if (made != null) {
            demand.copy = made;
        }
    }

    private synchronized void arrangeSweep() {
        if (!sweepIsDue && !(demands.isEmpty() && copies.isEmpty())) {
            sweepIsDue = true;
            later.execute(() -> takeUnused().forEach(drop));
        }
    }

    private synchronized List<TableCopy> takeUnused() {
        demands.values().removeIf(demand -> !demand.readSinceSweep && !demand.beingCopied);
        List<TableCopy> unused = new ArrayList<>(copies);
        for (Demand demand : demands.values()) {
            demand.readSinceSweep = false;
            unused.remove(demand.copy);
        }
        loans.forEach(loan -> unused.removeAll(loan.held));
        copies.removeAll(unused);
        sweepIsDue = false;
        arrangeSweep();
        return unused;
    }

    /** It differs once anything has written to one of the files. */
    private static Optional<HashCode> identity(TableFiles table) {
        Hasher hasher = Hashing.sha256().newHasher();
        try {
            for (Path file : table.files()) {
                hasher.putString(file + "\0" + Disk.changeTime(file) + "\0", UTF_8);
            }
        } catch (IOException gone) {
            return Optional.empty();
        }
        return Optional.of(hasher.putString(table.columns().toString(), UTF_8).hash());
    }
}
