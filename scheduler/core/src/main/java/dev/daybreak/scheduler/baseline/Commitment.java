package dev.daybreak.scheduler.baseline;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.config.BaselineConfig;
import dev.daybreak.project.task.Task;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** What a baseline promises for one bizdate: these instances, by that time. */
record Commitment(Instant at, List<InstanceKey> instances) {
    static Commitment of(Project project, BaselineConfig baseline, LocalDate bizdate) {
        ZoneId zone = project.config().timezone();
        Instant at = Bizdates.instantOf(baseline.committedFor(bizdate), zone);
        return new Commitment(
                at,
                project.members(baseline).stream()
                        .map(project::task)
                        .filter(task -> !task.schedule().isManual())
                        .flatMap(task -> owedBy(task, bizdate, at, zone).stream())
                        .map(Occurrence::key)
                        .toList());
    }

    /** An hourly task owes only the hours before the committed time. Every task owes its day's first run. */
    private static List<Occurrence> owedBy(Task task, LocalDate bizdate, Instant at, ZoneId zone) {
        List<Occurrence> day = task.occurrences(bizdate).stream()
                .filter(occurrence -> !occurrence.skipped())
                .toList();
        return day.stream()
                .filter(occurrence ->
                        occurrence.equals(day.get(0)) || occurrence.dueAt(zone).isBefore(at))
                .toList();
    }
}
