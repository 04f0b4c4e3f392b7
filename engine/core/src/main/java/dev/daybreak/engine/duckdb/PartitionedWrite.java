package dev.daybreak.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.sql.function.Dialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a query's rows into files that each hold one dynamic partition.
 *
 * <p>DuckDB can do that in one COPY, but its time grows with the square of the number of partitions, and nothing stops
 * it from writing millions of files for a mistaken key. So the rows are first written to a bounded number of buckets, by
 * the hash of their keys. A bucket that got a single partition is finished, as nearly all are in an everyday write. The
 * others are split a few at a time, once the partitions have been counted. The query itself runs only once.
 */
final class PartitionedWrite {
    private static final Dialect SQL = Dialect.DUCKDB;
    private static final int BUCKETS = 2048;
    private static final int PARTITIONS_IN_A_COPY = 500;

    private static final String BUCKET = "daybreak-bucket";
    private static final String FILE = "daybreak-file";

    private final Function<String, Result> runner;
    private final StageTarget target;
    private final String keys;

    PartitionedWrite(Function<String, Result> runner, StageTarget target) {
        this.runner = runner;
        this.target = target;
        this.keys = target.dynamicKeys().stream().map(SQL::quote).collect(joining(", "));
    }

    List<StagedFile> of(String query) {
        List<StagedFile> buckets = writeBuckets(query);
        ListMultimap<Path, Map<String, String>> contents = partitionsIn(buckets);
        List<StagedFile> finished = new ArrayList<>();
        List<Path> mixed = new ArrayList<>();
        int partitionsInMixed = 0;
        for (StagedFile bucket : buckets) {
            List<Map<String, String>> partitions = contents.get(bucket.path());
            if (partitions.size() == 1) {
                finished.add(bucket.withKeys(partitions.get(0)));
            } else {
                mixed.add(bucket.path());
                partitionsInMixed += partitions.size();
            }
            if (partitionsInMixed >= PARTITIONS_IN_A_COPY) {
                finished.addAll(split(mixed));
                mixed.clear();
                partitionsInMixed = 0;
            }
        }
        finished.addAll(split(mixed));
        return finished;
    }

    private List<StagedFile> writeBuckets(String query) {
        String rows = "SELECT *, CAST(hash(%s) %% %d AS SMALLINT) AS %s FROM (%s)"
                .formatted(keys, BUCKETS, SQL.quote(BUCKET), DuckDbSql.cast(query, target));
        // COPY also probes its destination as a file, and a confined engine may touch only what lies inside the folder.
        Path folder = target.folder().resolve("buckets");
        return copy(DuckDbSql.copySplit(rows, target, folder, SQL.quote(BUCKET), false));
    }

    /** The values of the keys that each file holds. This is where a write into too many partitions is refused. */
    private ListMultimap<Path, Map<String, String>> partitionsIn(List<StagedFile> buckets) {
        ListMultimap<Path, Map<String, String>> contents = ArrayListMultimap.create();
        if (buckets.isEmpty()) {
            return contents;
        }
        String files = DuckDbSql.readParquet(
                buckets.stream().map(StagedFile::path).toList(), ", filename = " + SQL.string(FILE));
        Result found = runner.apply("""
                SELECT list(%1$s) AS %1$s, %2$s FROM (SELECT DISTINCT %1$s, %2$s FROM %3$s)
                GROUP BY ALL LIMIT %4$d""".formatted(SQL.quote(FILE), keys, files, StageTarget.MOST_PARTITIONS + 1));
        StageTarget.checkPartitions(found.rows().size());
        for (List<@Nullable Object> row : found.rows()) {
            Map<String, @Nullable Object> values = found.named(row);
            List<?> holders = (List<?>) requireNonNull(values.remove(FILE));
            Map<String, String> partition = CopyResults.keys(values);
            holders.forEach(file -> contents.put(Path.of(String.valueOf(file)), partition));
        }
        return contents;
    }

    private List<StagedFile> split(List<Path> mixed) {
        if (mixed.isEmpty()) {
            return List.of();
        }
        String rows = "FROM " + DuckDbSql.readParquet(mixed);
        Path folder = Path.of(mixed.get(0) + ".split");
        List<StagedFile> files = copy(DuckDbSql.copySplit(DuckDbSql.cast(rows, target), target, folder, keys, true));
        mixed.forEach(Disk::delete);
        return files;
    }

    private List<StagedFile> copy(String statement) {
        return CopyResults.files(runner.apply(statement), target);
    }
}
