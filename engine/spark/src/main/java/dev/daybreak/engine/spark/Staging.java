package dev.daybreak.engine.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.sql.function.Dialect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * Has Spark write a query's rows as staged Parquet files, with a folder for each dynamic partition. Spark leaves the
 * columns that it partitions by out of the files, so it is given copies of the keys to partition by. The copies are in
 * hexadecimal, which is a valid folder name on any file system and keeps the empty string apart from NULL.
 */
final class Staging {
    private static final String KEY = "daybreak-key";
    private static final String NULL_KEY = "null";

    private final StageTarget target;

    Staging(StageTarget target) {
        this.target = target;
    }

    /**
     * Returns how many rows the workers say that they wrote.
     *
     * @param rows with columns named c0, c1 and so on
     */
    long write(Dataset<Row> rows) {
        List<String> values = new ArrayList<>();
        for (FileColumn column : target.columns()) {
            values.add("CAST(c%d AS %s) AS %s"
                    .formatted(
                            values.size(), Dialect.SPARK.typeName(column.type()), Dialect.SPARK.quote(column.name())));
        }
        Dataset<Row> typed = rows.selectExpr(values.toArray(String[]::new));
        String[] keys = IntStream.range(0, target.dynamicKeys().size())
                .mapToObj(i -> KEY + i)
                .toArray(String[]::new);
        for (int i = 0; i < keys.length; i++) {
            typed = typed.withColumn(
                    keys[i],
                    functions.expr("coalesce('x' || hex(CAST(%s AS STRING)), '%s')"
                            .formatted(Dialect.SPARK.quote(target.dynamicKeys().get(i)), NULL_KEY)));
        }
        if (!target.sortedBy().isEmpty()) {
            typed = typed.sortWithinPartitions(Stream.concat(
                            Stream.of(keys).map(Staging::column),
                            target.sortedBy().stream()
                                    .map(key -> key.descending()
                                            ? column(key.name()).desc()
                                            : column(key.name())))
                    .toArray(Column[]::new));
        }
        Observation written = new Observation();
        typed.observe(written, functions.count("*")).write().partitionBy(keys).parquet(Scans.location(target.folder()));
        return count(written.getRow(), rows);
    }

    /**
     * A busy server reports nothing of a write whose count takes over 100 ms to reach it (SPARK-54279). The query is
     * then counted again, since its files are what is in doubt.
     */
    static long count(Row reported, Dataset<Row> rows) {
        return reported.size() > 0 ? reported.getLong(0) : rows.count();
    }

    /** What Spark wrote, finished. Empty files go too, but for one that shows a static partition to be empty. */
    List<StagedFile> files() {
        List<StagedFile> all = new ArrayList<>();
        collect(target.folder(), Map.of(), 0, all);
        List<StagedFile> filled = all.stream().filter(file -> file.rows() > 0).toList();
        List<StagedFile> kept = filled.isEmpty() && target.dynamicKeys().isEmpty()
                ? all.stream().limit(1).toList()
                : filled;
        all.stream().filter(file -> file.rows() == 0 && !kept.contains(file)).forEach(file -> Disk.delete(file.path()));
        return kept;
    }

    private void collect(Path folder, Map<String, String> keys, int depth, List<StagedFile> found) {
        for (Path path : Disk.list(folder).stream().sorted().toList()) {
            String name = path.getFileName().toString();
            if (name.startsWith(KEY)) {
                String value = name.substring(name.indexOf('=') + 1);
                Map<String, String> deeper = new HashMap<>(keys);
                if (!value.equals(NULL_KEY)) {
                    deeper.put(
                            target.dynamicKeys().get(depth),
                            new String(HexFormat.of().parseHex(value.substring(1)), UTF_8));
                }
                collect(path, deeper, depth + 1, found);
            } else if (name.startsWith("part-")) {
                long rows = Disk.unchecked(() -> ParquetFooter.stamp(path, target.columns()));
                found.add(new StagedFile(path, keys, rows, Disk.unchecked(() -> Files.size(path)), Map.of()));
            } else {
                // Hadoop's markers, and checksums that a stamped file no longer matches.
                Disk.delete(path);
            }
        }
    }

    private static Column column(String name) {
        return functions.col(Dialect.SPARK.quote(name));
    }
}
