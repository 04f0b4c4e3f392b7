package dev.daybreak.app.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Hazards;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestPreview;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What would run, in which order, what could go wrong, and how long it would take.
 *
 * @param kept how many instances {@code --resume} leaves alone
 * @param replays how many later instances are known to follow, which the steps do not count
 */
public record PlanOutline(
        List<Step> steps,
        List<String> hazards,
        List<Refusal> cautions,
        int kept,
        int replays,
        Optional<Duration> estimate) {

    private static final int TIMES_SHOWN = 4;

    /**
     * One task's part.
     *
     * @param times those that it runs, if they are only some of one day's several; otherwise empty
     * @param after the parents that it waits for
     */
    public record Step(String task, int instances, DateRange bizdates, List<LocalTime> times, List<String> after) {
        /** Such as {@code 20221001 to 20221007}, or {@code 20221001 at 05:00 and 06:00}. */
        public String when() {
            return bizdates + (times.isEmpty() ? "" : " at " + Wording.list(times, TIMES_SHOWN));
        }
    }

    public static PlanOutline of(Project project, Request request, RequestPreview preview) {
        List<PlannedInstance> toRun = preview.plan().instances().stream()
                .filter(instance -> !instance.occurrence().skipped())
                .filter(instance -> !preview.kept().contains(instance.key()))
                .toList();
        Map<String, List<PlannedInstance>> byTask =
                toRun.stream().collect(groupingBy(instance -> instance.key().task(), LinkedHashMap::new, toList()));
        return new PlanOutline(
                byTask.values().stream()
                        .map(instances -> step(project, instances))
                        .toList(),
                hazards(project, request, new RequestPlan(toRun)),
                preview.cautions(),
                preview.kept().size(),
                preview.replays(),
                preview.estimate());
    }

    public List<String> warnings() {
        return cautions.stream().map(Refusal::inOneLine).toList();
    }

    public int instances() {
        return steps.stream().mapToInt(Step::instances).sum();
    }

    public String summary() {
        return "Would run " + Wording.count(instances(), "instance") + " of " + Wording.count(steps.size(), "task")
                + (kept == 0 ? "" : " and keep " + kept + " that succeeded")
                + estimate.map(time -> ", in about " + Wording.duration(time) + ".")
                        .orElse(". There are no earlier runs to estimate the time from.");
    }

    private static Step step(Project project, List<PlannedInstance> instances) {
        InstanceKey first = instances.get(0).key();
        List<String> parents = instances.stream()
                .flatMap(instance -> instance.needs().stream())
                .map(parent -> parent.task().equals(first.task()) ? "its previous instance" : parent.task())
                .distinct()
                .toList();
        var bizdates = new DateRange(
                first.bizdate(), instances.get(instances.size() - 1).key().bizdate());
        boolean partOfADay = bizdates.from().equals(bizdates.to())
                && instances.size()
                        < project.task(first.task())
                                .occurrences(first.bizdate())
                                .size();
        List<LocalTime> times = partOfADay
                ? instances.stream()
                        .map(instance -> instance.key().slot())
                        .sorted()
                        .toList()
                : List.of();
        return new Step(first.task(), instances.size(), bizdates, times, parents);
    }

    private static List<String> hazards(Project project, Request request, RequestPlan plan) {
        List<String> hazards = new ArrayList<>(Hazards.inScripts(project, plan, request.params()));
        hazards.addAll(Hazards.queues(project, plan));
        return hazards;
    }
}
