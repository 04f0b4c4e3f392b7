package dev.daybreak.dqc.explain;

import com.google.common.collect.Maps;
import dev.daybreak.dqc.explain.Surroundings.Place;
import dev.daybreak.dqc.explain.Surroundings.Source;
import dev.daybreak.dqc.judge.Baseline;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.judge.Lookback;
import dev.daybreak.dqc.measure.Binding;
import dev.daybreak.dqc.measure.GroupNames;
import dev.daybreak.dqc.measure.MetricArchive;
import dev.daybreak.dqc.measure.MetricQueries;
import dev.daybreak.dqc.measure.Subject;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.engine.workspace.Workspace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds out why a rule broke, for one table of one run. {@link SegmentSearch} looks for the rows that carry the change,
 * and {@link OriginSearch} for the upstream table in which it first appears. An explainer only reads, and its queries
 * end when the workspace is cancelled.
 */
public final class Explainer {
    private final Workspace workspace;
    private final Surroundings surroundings;
    private final MetricArchive archive;
    private final Subject subject;
    private final Source source;
    private final Place today;

    /** @param today the rows that were judged */
    public Explainer(
            Workspace workspace,
            Surroundings surroundings,
            MetricArchive archive,
            Subject subject,
            Source source,
            Place today) {
        this.workspace = workspace;
        this.surroundings = surroundings;
        this.archive = archive;
        this.subject = subject;
        this.source = source;
        this.today = today;
    }

    /** Hands over what it knows after each step, so that a time limit loses only the rest. */
    public void explain(CheckResult broken, Consumer<Explanation> found) {
        if (broken.isDrift()) {
            explainDrift(broken, found);
            return;
        }
        // The default rule on empty outputs loses its "warn" when it blocks.
        subject.suite().rules().stream()
                .filter(rule -> rule.text().equals(broken.rule()))
                .findFirst()
                .or(() -> subject.suite().rules().stream()
                        .filter(rule -> subject.suite().hasDefault())
                        .findFirst())
                .ifPresent(rule -> explain(rule, broken, found));
    }

    private void explain(Rule rule, CheckResult broken, Consumer<Explanation> found) {
        Binding binding = subject.bindingOn(subject.cycle().bizdate());
        var queries = new MetricQueries(subject.table(), binding);
        Optional<Parts> parts = Parts.of(rule.metric(), queries);
        if (parts.isEmpty() || broken.finding().value() == null) {
            return;
        }
        Baseline baseline = baselineOf(rule, broken);
        List<Place> reference = surroundings.placesWithRows(source, baseline.reference());
        if (reference.isEmpty() && !(parts.get().countsOffenders() && rule.condition() instanceof Condition.Bounded)) {
            return;
        }
        var probe = new Probe(parts.get(), Maps.toMap(queries.columnsOf(rule.metric()), column -> column));
        Explanation where = broken.rows() == 0
                ? Explanation.NONE
                : new SegmentSearch(
                                workspace,
                                probe,
                                new SegmentSearch.Days(
                                        subject.cycle().bizdate(),
                                        today,
                                        reference,
                                        surroundings.placesWithRows(source, baseline.others())),
                                rule.groupBy().stream().map(binding::parse).toList(),
                                key -> GroupNames.of(rule.series(), key).equals(broken.group()))
                        .explain();
        found.accept(where);
        var upstream = new OriginSearch(
                workspace, surroundings, subject.cycle(), reference.isEmpty() ? List.of() : baseline.reference());
        upstream.find(
                        source,
                        today,
                        probe,
                        rule.metric().label(),
                        rule.groupBy().isEmpty() && where.segments().size() == 1
                                ? where.segments().get(0).segment()
                                : Map.of())
                .ifPresent(origin -> found.accept(new Explanation(where.where(), where.segments(), origin)));
    }

    /** The result itself says what has changed here, so only an origin elsewhere is news. */
    private void explainDrift(CheckResult broken, Consumer<Explanation> found) {
        Explanation.Origin origin = new OriginSearch(workspace, surroundings, subject.cycle(), List.of())
                .followDrift(source, broken.column(), broken.finding().message());
        if (!origin.table().equals(source.table().toString())) {
            found.accept(new Explanation("", List.of(), origin));
        }
    }

    private Baseline baselineOf(Rule rule, CheckResult broken) {
        Cycle cycle = subject.cycle();
        String series = rule.series().key();
        Set<Cycle> published = archive.cycles(series);
        Set<Cycle> wanted = new HashSet<>(Lookback.of(rule, cycle, subject.holidays(), published));
        published.stream()
                .filter(other -> other.slot().equals(cycle.slot()) && other.compareTo(cycle) < 0)
                .sorted(Comparator.reverseOrder())
                .limit(Baseline.RECENT_RUNS)
                .forEach(wanted::add);
        return Baseline.of(rule, broken, cycle, subject.holidays(), archive.values(series, wanted));
    }
}
