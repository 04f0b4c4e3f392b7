package dev.daybreak.benchmarks.tpch;

import static com.google.common.base.Verify.verify;

import com.google.common.math.DoubleMath;
import dev.daybreak.app.cli.Services;
import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.duckdb.DuckDbSession;
import dev.daybreak.engine.workspace.Declarations;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shows what translating a query costs, and that it defeats neither pruning nor join planning. The cold figures are those
 * of queries that read their files every time. The warm ones are taken once DuckDB keeps copies of the large tables.
 */
public final class TpchBenchmark implements Benchmark {
    private static final int QUERIES = 22;

    @Override
    public String name() {
        return "tpch";
    }

    @Override
    public String description() {
        return "the 22 queries beside bare DuckDB on the same files (scale=1, rounds=9, keep=DIR)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        TpchProject project = TpchProject.withAllTables(bench);
        try (Services services = Services.open(project.invocation());
                Engines withoutCopies = new Engines(services.engines().config().withoutCopies());
                BareDuckDb bare = new BareDuckDb()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                bare.attach("VIEW", table.getTableName(), project.files(table.getTableName()));
            }
            requireSameRows(services, withoutCopies, bare);
            compare(bench, "cold", services, withoutCopies, bare);
            for (int pass = 0; pass < DuckDbSession.READS_BEFORE_COPYING; pass++) {
                for (int query = 1; query <= QUERIES; query++) {
                    execute(services, services.engines(), TpchData.query(query));
                }
            }
            requireSameRows(services, services.engines(), bare);
            compare(bench, "warm", services, services.engines(), bare);
        }
    }

    private static void compare(Bench bench, String state, Services services, Engines engines, BareDuckDb bare)
            throws Exception {
        double[] ratios = new double[QUERIES];
        for (int query = 1; query <= QUERIES; query++) {
            String sql = TpchData.query(query);
            double[] times = Timing.medians(
                    bench.option("rounds", 9), () -> execute(services, engines, sql), () -> bare.run(sql));
            ratios[query - 1] = times[0] / times[1];
            bench.report(
                    String.format(
                            Locale.ROOT, "%s Q%d: %.0f ms, bare DuckDB %.0f ms", state, query, times[0], times[1]),
                    ratios[query - 1],
                    "times");
        }
        bench.report(
                state + ": geometric mean",
                Math.exp(Arrays.stream(ratios).map(Math::log).average().orElseThrow()),
                "times");
        bench.report(state + ": worst", Arrays.stream(ratios).max().orElseThrow(), "times");
    }

    private static void requireSameRows(Services services, Engines engines, BareDuckDb bare) throws Exception {
        for (int query = 1; query <= QUERIES; query++) {
            String sql = TpchData.query(query);
            requireSameRows(query, execute(services, engines, sql), bare.run(sql));
        }
    }

    private static List<List<@Nullable Object>> execute(Services services, Engines engines, String sql) {
        WorkspaceOptions options = WorkspaceOptions.of(
                engines, services.config().directory(), ProjectNames.NONE, Declarations.NONE, Settings.DEFAULT);
        try (Workspace workspace = Workspace.begin(services.warehouse(), options)) {
            List<List<@Nullable Object>> rows = List.of();
            for (Statement statement :
                    Parser.parse(SourceText.of("query.sql", sql)).statements()) {
                rows = workspace.execute(statement).rows().values();
            }
            return rows;
        }
    }

    private static void requireSameRows(
            int query, List<List<@Nullable Object>> ours, List<List<@Nullable Object>> theirs) {
        List<@Nullable Object> left =
                ours.stream().<@Nullable Object>flatMap(List::stream).toList();
        List<@Nullable Object> right =
                theirs.stream().<@Nullable Object>flatMap(List::stream).toList();
        verify(
                left.size() == right.size(),
                "Q%s gives %s rows, but %s on bare DuckDB",
                query,
                ours.size(),
                theirs.size());
        for (int i = 0; i < left.size(); i++) {
            verify(
                    same(left.get(i), right.get(i)),
                    "Q%s gives %s, but %s on bare DuckDB",
                    query,
                    left.get(i),
                    right.get(i));
        }
    }

    /** MaxCompute rounds a quotient of decimals, where DuckDB gives a double. */
    private static boolean same(@Nullable Object ours, @Nullable Object theirs) {
        if (ours instanceof BigDecimal rounded && theirs instanceof Double exact) {
            return DoubleMath.fuzzyEquals(
                    rounded.doubleValue(), exact, rounded.ulp().doubleValue() + 4 * Math.ulp(exact));
        }
        if (ours instanceof Number left && theirs instanceof Number right) {
            return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString())) == 0;
        }
        return Objects.equals(ours, theirs);
    }
}
