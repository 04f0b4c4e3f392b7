package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import dev.daybreak.dqc.judge.MetricWording;
import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A daily task that fills the table {@code item} in October 2022, and publishes unless its checks hold the data. */
final class CheckedTask implements MetricArchive {

    private final TestWarehouse warehouse = new TestWarehouse();
    private final Map<String, NavigableMap<Cycle, Map<String, BigDecimal>>> published = new HashMap<>();
    private final List<QualityReport> reports = new ArrayList<>();
    private final List<String> queries = new ArrayList<>();

    CheckedTask() {
        sql("CREATE TABLE item (id BIGINT, price DOUBLE, status STRING) PARTITIONED BY (ds STRING, venture STRING)");
    }

    static String outcome(CheckResult result) {
        BigDecimal value = result.finding().value();
        return result.verdict() + " " + (value == null ? result.finding().message() : MetricWording.number(value));
    }

    void sql(String script) {
        warehouse.run(script);
    }

    /** What the engine ran for the checks of the latest run. */
    List<String> queries() {
        return queries;
    }

    List<CheckResult> run(int day, String rows, String... checks) {
        return runQuery(day, "SELECT * FROM VALUES " + rows + " t(id, price, status, venture)", checks);
    }

    List<CheckResult> runQuery(int day, String query, String... checks) {
        return runScript(
                day, "INSERT OVERWRITE TABLE item PARTITION (ds='" + (20221000 + day) + "', venture) " + query, checks);
    }

    List<CheckResult> runScript(int day, String script, String... checks) {
        return runScript(day, false, workspace -> {}, script, checks);
    }

    /** With the default rule, as a project's tasks have it. {@code prepare} stands for what precedes a rerun. */
    List<CheckResult> runGuarded(int day, Consumer<Workspace> prepare, String script, String... checks) {
        return runScript(day, true, prepare, script, checks);
    }

    private List<CheckResult> runScript(
            int day, boolean withDefault, Consumer<Workspace> prepare, String script, String... checks) {
        CheckSuite suite = CheckSuite.of(
                Stream.of(checks)
                        .map(text -> Check.parse(text, "a.sql", Position.START))
                        .toList(),
                withDefault);
        try (Workspace workspace =
                Workspace.begin(warehouse.warehouse(), warehouse.onDay(day).loggingSqlTo(queries::add))) {
            prepare.accept(workspace);
            TestWarehouse.rows(workspace, script);
            queries.clear();
            Subject subject = new Item(suite, Cycle.daily(LocalDate.of(2022, 10, day)));
            QualityReport report = new Inspector(workspace, this, subject).inspectStaged(Predecessors.NONE);
            if (!report.holds()) {
                warehouse.warehouse().publish(workspace.finish());
                reports.add(report);
                report.metrics().forEach(values -> valuesOf(values.series()).put(values.cycle(), values.byGroup()));
            }
            return report.results();
        }
    }

    @Override
    public Set<Cycle> cycles(String series) {
        return valuesOf(series).keySet();
    }

    @Override
    public History values(String series, Set<Cycle> cycles) {
        NavigableMap<Cycle, Map<String, BigDecimal>> values = new TreeMap<>(valuesOf(series));
        values.keySet().retainAll(cycles);
        return new History(values);
    }

    @Override
    public List<ShapedDay> shapesBefore(Cycle today) {
        return MetricArchive.EMPTY.with("item", reports).shapesBefore(today);
    }

    private NavigableMap<Cycle, Map<String, BigDecimal>> valuesOf(String series) {
        return published.computeIfAbsent(series, unknown -> new TreeMap<>());
    }

    private record Item(CheckSuite suite, Cycle cycle) implements Subject {
        @Override
        public Holidays holidays() {
            return Holidays.NONE;
        }

        @Override
        public TableName table() {
            return TableName.of(historyName());
        }

        @Override
        public String historyName() {
            return "item";
        }

        @Override
        public PartitionFilter partitions() {
            return PartitionFilter.ALL;
        }

        @Override
        public boolean runsOnceADay() {
            return true;
        }

        @Override
        public boolean hasDatedName() {
            return false;
        }

        @Override
        public boolean isOnlyWriter() {
            return true;
        }

        @Override
        public boolean editsStoredRows() {
            return false;
        }

        @Override
        public Binding bindingOn(LocalDate bizdate) {
            return sql -> sql.substitute(variable -> Optional.of(DateTimeFormatter.BASIC_ISO_DATE.format(bizdate)));
        }
    }
}
