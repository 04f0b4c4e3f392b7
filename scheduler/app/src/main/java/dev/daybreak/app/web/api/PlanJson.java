package dev.daybreak.app.web.api;

import dev.daybreak.app.plan.PlanOutline;
import dev.daybreak.app.web.remedy.RemedyJson;
import dev.daybreak.project.calendar.Bizdates;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;

/** What {@code dry_run} returns. */
public record PlanJson(
        int instances,
        int kept,
        Optional<Long> estimatedSeconds,
        List<Step> tasks,
        List<String> hazards,
        List<String> warnings,
        List<RemedyJson> remedies) {

    public record Step(String task, int instances, String from, String to, List<String> times, List<String> after) {}

    public static PlanJson of(PlanOutline plan) {
        List<Step> steps = plan.steps().stream()
                .map(step -> new Step(
                        step.task(),
                        step.instances(),
                        Bizdates.format(step.bizdates().from()),
                        Bizdates.format(step.bizdates().to()),
                        step.times().stream().map(LocalTime::toString).toList(),
                        step.after()))
                .toList();
        return new PlanJson(
                plan.instances(),
                plan.kept(),
                plan.estimate().map(Duration::toSeconds),
                steps,
                plan.hazards(),
                plan.warnings(),
                RemedyJson.allOf(plan.cautions().stream()
                        .flatMap(caution -> caution.remedies().stream())
                        .toList()));
    }
}
