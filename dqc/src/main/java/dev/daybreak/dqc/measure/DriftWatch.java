package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.daybreak.dqc.drift.Change;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Directive;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.dqc.rule.Watches;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.engine.Background;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Runs the drift checks of one table: it takes the shape of today's rows, which is a summary of each column, and has
 * {@link Drift} compare that with the shapes of earlier days. It begins to fetch both when it is created, so that the
 * fetching overlaps with the measuring of the table's other rules. Closing waits for the fetches to end.
 */
final class DriftWatch implements AutoCloseable {
    private static final MathContext SHOWN = new MathContext(6);

    /** @param today the table's rows, if they are being read in the background */
    private record Fetching(ShapeSampler sampler, EarlierShapes archived, Optional<Background<Rows>> today) {}

    private final CheckedRows rows;
    private final Subject subject;
    private final List<Directive.Drift> rules;
    private Optional<Fetching> fetching = Optional.empty();
    private QualityReport withoutFetching = QualityReport.EMPTY;

    DriftWatch(CheckedRows rows, MetricArchive archive, Subject subject, Predecessors earlier) {
        this.rows = rows;
        this.subject = subject;
        Watches watches = subject.suite().watches();
        this.rules = new ArrayList<>(watches.rules());
        if (rules.isEmpty() && !watches.byDefault()) {
            return;
        }
        try {
            var sampler = new ShapeSampler(rows, subject.cycle().bizdate());
            if (watches.byDefault() && (sampler.hasDateKey() || subject.hasDatedName())) {
                rules.add(Watches.DEFAULT);
            }
            if (!rules.isEmpty()) {
                Optional<Background<Rows>> today = sampler.startReading(rows);
                fetching =
                        Optional.of(new Fetching(sampler, new EarlierShapes(archive, subject.cycle(), earlier), today));
            }
        } catch (DaybreakException mistake) {
            withoutFetching = notMeasured(mistake);
        }
    }

    /** @param storedDays the partitions that earlier runs of the task stand for */
    QualityReport inspect(Supplier<Map<LocalDate, PartitionFilter>> storedDays) {
        try {
            return fetching.map(fetched -> inspect(fetched, storedDays)).orElse(withoutFetching);
        } catch (DaybreakException mistake) {
            return notMeasured(mistake);
        }
    }

    @Override
    public void close() {
        fetching.ifPresent(fetched -> {
            fetched.today().ifPresent(Background::close);
            fetched.archived().close();
        });
    }

    private QualityReport inspect(Fetching fetched, Supplier<Map<LocalDate, PartitionFilter>> storedDays) {
        Cycle today = subject.cycle();
        ShapeSampler sampler = fetched.sampler();
        TableSample sample = fetched.today()
                .map(whole -> TableSample.of(whole.get(), rows.count(), today.bizdate()))
                .orElseGet(() -> sampler.sample(rows, today.bizdate()));
        ShapeHistory history = ShapeHistory.find(
                subject,
                fetched.archived().get(() -> storedDays.get().keySet()),
                storedDays,
                sampler,
                subject.suite().watches().rules().isEmpty() ? ShapeHistory.ROWS_BY_DEFAULT : Long.MAX_VALUE);
        var drift = new Drift(sample, today.bizdate(), history.days(), subject.holidays());
        List<MeasuredShape> shapes = new ArrayList<>(history.measuredNow());
        shapes.add(new MeasuredShape(subject.historyName(), today, sample.shape()));
        return new QualityReport(
                rules.stream()
                        .flatMap(rule -> judge(rule, drift, sampler.columns()).stream())
                        .toList(),
                List.of(),
                shapes);
    }

    private QualityReport notMeasured(DaybreakException mistake) {
        return QualityReport.EMPTY.withResults(rules.stream()
                .map(rule -> result(rule, Verdict.ERROR, "not measured: " + mistake.problem()))
                .toList());
    }

    /**
     * The results of one drift rule. While there is too little history, a rule that the task wrote says so, and the
     * default one gives no result.
     */
    private List<CheckResult> judge(Directive.Drift rule, Drift drift, List<Column> columns) {
        Set<String> watched = watched(rule, columns);
        if (drift.daysKnown() < Drift.FEWEST_DAYS || rows.count() == 0) {
            String why = rows.count() == 0
                    ? "no rows to compare"
                    : "drift needs %d published days with rows and has %d"
                            .formatted(Drift.FEWEST_DAYS, drift.daysKnown());
            return subject.suite().watches().rules().contains(rule)
                    ? List.of(result(rule, Verdict.NO_HISTORY, why))
                    : List.of();
        }
        List<Change> changes = new ArrayList<>();
        if (rule.columns().isEmpty()) {
            drift.ofRows(!ownRuleJudgesRowCount()).ifPresent(changes::add);
        }
        changes.addAll(drift.ofColumns(watched::contains));
        if (changes.isEmpty()) {
            String what =
                    watched.size() == 1 ? Iterables.getOnlyElement(watched) + " is" : watched.size() + " columns are";
            return List.of(
                    result(rule, Verdict.PASS, what + " as in the last " + drift.daysKnown() + " published days"));
        }
        return changes.stream()
                .map(change -> result(
                                rule,
                                new Finding(
                                        Verdict.breaking(rule.level()),
                                        shown(change.value()),
                                        shown(change.usual()),
                                        Band.OPEN,
                                        Band.OPEN,
                                        change.message()))
                        .about(change.column()))
                .toList();
    }

    private Set<String> watched(Directive.Drift rule, List<Column> columns) {
        Set<String> all = columns.stream().map(Column::name).collect(toSet());
        if (rule.columns().isEmpty()) {
            return Sets.difference(all, namesOf(subject.suite().watches().named()));
        }
        Set<String> named = namesOf(rule.columns());
        if (!all.containsAll(named)) {
            String name = Collections.min(Sets.difference(named, all));
            throw new DaybreakException(
                    ErrorCode.INVALID_CHECK,
                    subject.table() + " has no column " + name + " to watch" + Suggestions.didYouMean(name, all));
        }
        return named;
    }

    private Set<String> namesOf(List<SqlFragment> columns) {
        Binding binding = subject.bindingOn(subject.cycle().bizdate());
        return columns.stream().map(column -> binding.column(column).value()).collect(toSet());
    }

    /**
     * Whether the task has its own rule on how the number of rows may change, in which case drift leaves that number
     * alone.
     */
    private boolean ownRuleJudgesRowCount() {
        return subject.suite().rules().stream()
                .anyMatch(rule -> rule.metric().countsRows()
                        && rule.groupBy().isEmpty()
                        && !(rule.condition() instanceof Condition.Bounded));
    }

    private CheckResult result(Directive.Drift rule, Verdict verdict, String message) {
        return result(rule, Finding.withoutReference(verdict, null, message));
    }

    private CheckResult result(Directive.Drift rule, Finding finding) {
        boolean holds = finding.verdict().holdsAt(rule.level());
        return new CheckResult(subject.table(), rule.text(), "", rows.count(), finding, holds);
    }

    private static BigDecimal shown(double number) {
        return number == Math.rint(number)
                ? BigDecimal.valueOf((long) number)
                : new BigDecimal(number, SHOWN).stripTrailingZeros();
    }
}
