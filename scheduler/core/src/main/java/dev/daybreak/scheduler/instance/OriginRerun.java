package dev.daybreak.scheduler.instance;

import com.google.common.collect.Streams;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.request.Request;
import java.util.List;
import java.util.Optional;

/**
 * Finds the rerun that can mend a block whose change first appears upstream. Running the blocked task alone would only
 * read the same bad rows again.
 */
public record OriginRerun(Project project, InstanceKey blocked) {
    private static final String PURPOSE = "Rerun from where it went wrong";

    /** One for each task upstream to which a rule that holds the data has traced its change. */
    public List<Remedy.Run> after(List<CheckResult> results) {
        return results.stream()
                .filter(CheckResult::holds)
                .flatMap(result -> from(result.explanation()).stream())
                .distinct()
                .toList();
    }

    /** Empty unless the change begins in a task that the blocked one waits for, and that runs on its date. */
    public Optional<Remedy.Run> from(Explanation explanation) {
        return Optional.ofNullable(explanation.origin())
                .map(Explanation.Origin::task)
                .filter(this::isUpstream)
                .flatMap(project::find)
                .filter(origin -> !timesOf(origin).isEmpty())
                .map(origin -> new Remedy.Run(PURPOSE, runOf(origin).with(Request.Flag.DOWNSTREAM)));
    }

    private boolean isUpstream(String task) {
        return !task.equals(blocked.task())
                && !project.lacks(blocked.task())
                && project.graph().reliesOn(blocked.task(), task);
    }

    /** Where both tasks run equally often, the origin's last time before the blocked one is enough. */
    private Request runOf(Task origin) {
        List<InstanceKey> times = timesOf(origin);
        boolean inStep = times.size() == timesOf(project.task(blocked.task())).size();
        return Streams.findLast(
                        times.stream().filter(time -> inStep && !time.slot().isAfter(blocked.slot())))
                .map(time -> Request.run(time, origin))
                .orElseGet(() -> Request.run(blocked.bizdate(), origin.name()));
    }

    private List<InstanceKey> timesOf(Task task) {
        return task.occurrences(blocked.bizdate()).stream()
                .filter(time -> !time.skipped())
                .map(Occurrence::key)
                .toList();
    }
}
