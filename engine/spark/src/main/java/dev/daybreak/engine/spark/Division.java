package dev.daybreak.engine.spark;

import dev.daybreak.engine.Disk;
import dev.daybreak.sql.setting.Tuning;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The number of parts in which Spark should read one table, when a statement's {@link Tuning} asks for its own split of
 * that table. Spark has only one split size for all tables, so the table is read as usual, and its parts are then
 * merged if there should be fewer, or shuffled if there should be more.
 */
record Division(int parts, boolean shuffled) {
    private static final int SPARKS_SPLIT_MEGABYTES = 128;

    /** MaxCompute's limit for a stage. */
    private static final int MOST_PARTS = 99_999;

    static Optional<Division> of(TableName table, List<Path> files, Tuning tuning) {
        return Optional.ofNullable(tuning.tables().get(table)).map(split -> {
            double megabytes = files.stream()
                            .mapToLong(file -> Disk.unchecked(() -> Files.size(file)))
                            .sum()
                    / (double) (1 << 20);
            double parts = Math.ceil(
                    switch (split.unit()) {
                        case MEGABYTES -> megabytes / split.amount();
                        case ROWS ->
                            files.stream().mapToLong(ParquetFooter::rows).sum() / (double) split.amount();
                        case PARTS -> split.amount();
                    });
            double usualParts = Math.ceil(megabytes / tuning.splitMegabytes().orElse(SPARKS_SPLIT_MEGABYTES));
            return new Division((int) Math.max(1, Math.min(parts, MOST_PARTS)), parts > usualParts);
        });
    }

    Dataset<Row> applyTo(Dataset<Row> rows) {
        return shuffled ? rows.repartition(parts) : rows.coalesce(parts);
    }
}
