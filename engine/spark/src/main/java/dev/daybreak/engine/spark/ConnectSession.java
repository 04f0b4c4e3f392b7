package dev.daybreak.engine.spark;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.function.BindException;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.print.SqlPrinter;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.setting.Tuning;
import dev.daybreak.sql.table.Column;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.SparkSession;
import scala.runtime.BoxedUnit;

/** One attempt's session on the server. */
final class ConnectSession implements EngineSession {
    private final Connection connection;
    private final SharedStorage storage;
    private final SessionSettings settings = new SessionSettings();
    private final Scans scans = new Scans();
    private Tuning tuning = Tuning.NONE;

    ConnectSession(Connection connection, SharedStorage storage) {
        this.connection = connection;
        this.storage = storage;
    }

    @Override
    public void tune(Tuning next) {
        tuning = next;
    }

    @Override
    public String print(Relation relation, Function<Relation.Scan, TableFiles> inputs) {
        try {
            return SqlPrinter.print(
                    relation, Dialect.SPARK, scan -> scans.sql(scan.table().name(), inputs.apply(scan), tuning));
        } catch (BindException e) {
            throw new DaybreakException(e.code(), e.reason(), e);
        }
    }

    @Override
    public Rows query(String sql, List<Column> columns, int maxRows) {
        String[] fetched = IntStream.range(0, columns.size())
                .mapToObj(i -> SparkValues.fetched("c" + i, columns.get(i).type()))
                .toArray(String[]::new);
        List<Row> rows = call(spark -> {
            Dataset<Row> all = byPosition(spark, sql, columns.size()).selectExpr(fetched);
            return (maxRows == Integer.MAX_VALUE ? all : all.limit(maxRows + 1)).collectAsList();
        });
        return new Rows(
                columns,
                rows.stream()
                        .limit(maxRows)
                        .map(row -> SparkValues.row(row, columns))
                        .toList(),
                rows.size() > maxRows);
    }

    @Override
    public List<StagedFile> stage(String sql, StageTarget target) {
        Staging staging = new Staging(target);
        long written = call(
                spark -> staging.write(byPosition(spark, sql, target.columns().size())));
        List<StagedFile> files = staging.files();
        storage.checkArrival(target, written, files);
        return files;
    }

    @Override
    public String explain(String sql) {
        return call(spark -> spark.sql("EXPLAIN " + sql).collectAsList().get(0).getString(0));
    }

    @Override
    public void cancel() {
        connection.cancel();
    }

    @Override
    public void close() {
        connection.close();
    }

    /** The client's own {@code sql} would have the server parse and analyse the query once more, before it is run. */
    private static Dataset<Row> byPosition(SparkSession spark, String sql, int width) {
        return spark.newDataFrame(relation -> {
                    relation.getSqlBuilder().setQuery(sql);
                    return BoxedUnit.UNIT;
                })
                .toDF(IntStream.range(0, width).mapToObj(i -> "c" + i).toArray(String[]::new));
    }

    private <T> T call(Function<SparkSession, T> work) {
        return connection.call(spark -> {
            settings.send(spark, tuning);
            storage.checkVisible(spark);
            scans.create(spark);
            return work.apply(spark);
        });
    }
}
