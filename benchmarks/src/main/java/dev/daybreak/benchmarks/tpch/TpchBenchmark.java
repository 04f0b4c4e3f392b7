package dev.daybreak.benchmarks.tpch;

import static com.google.common.base.Verify.verify;

import com.google.common.math.DoubleMath;
import dev.daybreak.app.cli.Services;
import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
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

/** Shows what translation costs: it must defeat neither pruning nor join planning. */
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
                BareDuckDb bare = new BareDuckDb()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                bare.attach("VIEW", table.getTableName(), project.files(table.getTableName()));
            }
            for (int query = 1; query <= QUERIES; query++) {
                requireSameRows(query, execute(services, TpchData.query(query)), bare.run(TpchData.query(query)));
            }
            double[] ratios = new double[QUERIES];
            for (int query = 1; query <= QUERIES; query++) {
                String sql = TpchData.query(query);

                double[] times =
                        Timing.medians(bench.option("rounds", 9), () -> execute(services, sql), () -> bare.run(sql));
                ratios[query - 1] = times[0] / times[1];
                bench.report(
                        String.format(Locale.ROOT, "Q%d: %.0f ms, bare DuckDB %.0f ms", query, times[0], times[1]),
                        ratios[query - 1],
                        "times");
            }
            bench.report(
                    "geometric mean",
                    Math.exp(Arrays.stream(ratios).map(Math::log).average().orElseThrow()),
                    "times");
            bench.report("worst", Arrays.stream(ratios).max().orElseThrow(), "times");
        }
    }

    private static List<List<@Nullable Object>> execute(Services services, String sql) {
        WorkspaceOptions options = WorkspaceOptions.of(
                services.engines(),
                services.config().directory(),
                ProjectNames.NONE,
                Declarations.NONE,
                Settings.DEFAULT);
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
