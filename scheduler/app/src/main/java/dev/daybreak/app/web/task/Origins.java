package dev.daybreak.app.web.task;

import dev.daybreak.app.web.page.Links;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import java.util.Optional;

/** Links to where a broken rule's change first appears, from the page of the instance that broke it. */
public record Origins(Project project, InstanceKey broken) {
    public String table(Explanation.Origin origin) {
        return Links.table(project.config().names().table(origin.table()));
    }

    /** The instance of the same date if this one waits for that. Otherwise the date is not known, and it is the task. */
    public Optional<String> task(Explanation.Origin origin) {
        return Optional.ofNullable(origin.task())
                .filter(task -> project.find(task).isPresent())
                .map(task -> isUpstream(task) ? Links.day(task, broken.bizdate()) : Links.task(task));
    }

    private boolean isUpstream(String task) {
        return project.find(broken.task()).isPresent() && project.graph().reliesOn(broken.task(), task);
    }
}
