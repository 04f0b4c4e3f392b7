package dev.daybreak.engine.workspace;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.ConflictException;
import dev.daybreak.engine.warehouse.Damage;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Merges the many small files that repeated INSERT INTO leaves in a partition. No reader sees a difference. */
public final class Compaction {
    private static final Logger LOG = LoggerFactory.getLogger(Compaction.class);
    private static final int FEWEST_FILES = 8;
    /** Each file is a branch of one query. What is left over is merged in the next round. */
    private static final int MOST_FILES = 200;

    private static final long SMALL_FILE_BYTES = 16L << 20;

    private final Warehouse warehouse;
    private final Engines engines;
    private final long smallBytes;

    public Compaction(Warehouse warehouse, Engines engines) {
        this(warehouse, engines, SMALL_FILE_BYTES);
    }

    Compaction(Warehouse warehouse, Engines engines, long smallBytes) {
        this.warehouse = warehouse;
        this.engines = engines;
        this.smallBytes = smallBytes;
    }

    /** Returns the number of partitions that it merged. It begins none once {@code stopped} says so. */
    public int run(BooleanSupplier stopped) {
        int merged = 0;
        try (Transaction survey = warehouse.begin()) {
            for (TableName name : survey.names(ObjectKind.TABLE)) {
                if (survey.isDamaged(name)) {
                    continue;
                }
                Map<Partition, List<StoredFile>> partitions =
                        survey.table(name).orElseThrow().files(PartitionFilter.ALL).stream()
                                .collect(groupingBy(StoredFile::partition));
                for (Map.Entry<Partition, List<StoredFile>> partition : partitions.entrySet()) {
                    if (!stopped.getAsBoolean()
                            && isFragmented(partition.getValue())
                            && merge(name, partition.getKey())) {
                        merged++;
                    }
                }
            }
        }
        return merged;
    }

    private boolean isFragmented(List<StoredFile> files) {
        return small(files).size() >= FEWEST_FILES;
    }

    /**
     * The files to merge. Large ones are left alone, so that the cost of a round follows what was appended and not the
     * partition's size. So are rewritten ones, since a merged file would claim to know which change added each of their
     * rows.
     */
    private List<StoredFile> small(List<StoredFile> files) {
        return files.stream()
                .filter(file -> file.bytes() < smallBytes
                        && file.change().isPresent()
                        && file.making() != StoredFile.Making.REWRITTEN)
                .limit(MOST_FILES)
                .toList();
    }

    private boolean merge(TableName name, Partition partition) {
        try (Transaction transaction = warehouse.begin();
                EngineSession session = engines.get(Engines.DUCKDB).open()) {
            List<StoredFile> files = transaction
                    .table(name)
                    .map(table -> small(table.files(PartitionFilter.of(partition))))
                    .orElse(List.of());
            if (!isFragmented(files)) {
                return false;
            }
            WorkingTable table = transaction.table(name).orElseThrow();
            table.compact(partition, files, new MergedFiles(transaction, session, table).merge(files));
            warehouse.publish(transaction.finish("compaction", Optional.empty()));
            return true;
        } catch (ConflictException e) {
            LOG.debug("{} was written just now, so its compaction is left to the next round", name, e);
            return false;
        } catch (DaybreakException e) {
            if (!Damage.isCauseOf(e)) {
                throw e;
            }
            LOG.debug("{} has a damaged file, which verification reports", name, e);
            return false;
        }
    }
}
