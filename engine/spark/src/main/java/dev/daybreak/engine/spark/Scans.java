package dev.daybreak.engine.spark;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.setting.Tuning;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.runtime.BoxedUnit;

/**
 * Creates the temporary views through which one session's SQL reads tables. Each view stands for an exact list of
 * files, so Spark reads just what Daybreak has chosen and needs no catalog.
 */
final class Scans {
    private record View(TableFiles table, Optional<Division> division) {}

    private final Map<View, String> names = new HashMap<>();
    private final List<View> uncreated = new ArrayList<>();

    /** What to put after FROM. It needs no server until {@link #create}. */
    String sql(TableName name, TableFiles table, Tuning tuning) {
        if (table.files().isEmpty()) {
            return table.columns().stream()
                    .map(column ->
                            Dialect.SPARK.literal(null, column.type()) + " AS " + Dialect.SPARK.quote(column.name()))
                    .collect(joining(", ", "(SELECT ", " WHERE FALSE)"));
        }
        View view = new View(table, Division.of(name, table.files(), tuning));
        if (!names.containsKey(view)) {
            names.put(view, name.toString().replaceAll("\\W", "_") + "_files" + (names.size() + 1));
            uncreated.add(view);
        }
        return "`" + names.get(view) + "`";
    }

    void create(SparkSession spark) {
        for (View view : uncreated) {
            Dataset<Row> rows = read(spark, view.table());
            view.division()
                    .map(division -> division.applyTo(rows))
                    .orElse(rows)
                    .createOrReplaceTempView(names.get(view));
        }
        uncreated.clear();
    }

    /**
     * Takes paths as they stand: no pattern in them, and no partition column from their folders' names. The client's
     * own reader would send the schema as DDL, which drops its field ids.
     */
    static Dataset<Row> read(SparkSession spark, String format, StructType schema, List<Path> files) {
        return spark.newDataFrame(relation -> {
            relation.getReadBuilder()
                    .getDataSourceBuilder()
                    .setFormat(format)
                    .setSchema(schema.json())
                    .putOptions("__globPaths__", "false")
                    .putOptions("recursiveFileLookup", "true")
                    .addAllPaths(files.stream().map(Scans::location).toList());
            return BoxedUnit.UNIT;
        });
    }

    /** With a scheme, or the cluster would look in its default file system. Hadoop wants it unescaped. */
    static String location(Path path) {
        return "file:" + path.toAbsolutePath();
    }

    private static Dataset<Row> read(SparkSession spark, TableFiles table) {
        StructField[] fields = table.columns().stream()
                .map(column -> table.uniform() ? byName(column) : byId(column))
                .toArray(StructField[]::new);
        return read(spark, "parquet", new StructType(fields), table.files())
                .toDF(table.columns().stream().map(FileColumn::name).toArray(String[]::new));
    }

    private static StructField byName(FileColumn column) {
        return new StructField(column.name(), type(column), true, Metadata.empty());
    }

    /** Under a name that no file has, since Spark skips row groups by name even when it reads by id. */
    private static StructField byId(FileColumn column) {
        Metadata id =
                new MetadataBuilder().putLong("parquet.field.id", column.id()).build();
        return new StructField("field#" + column.id(), type(column), true, id);
    }

    private static DataType type(FileColumn column) {
        return DataType.fromDDL(Dialect.SPARK.typeName(column.type()));
    }
}
