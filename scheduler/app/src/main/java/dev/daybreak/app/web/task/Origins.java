package dev.daybreak.app.web.task;

import dev.daybreak.app.web.page.Links;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import java.util.Optional;

/**
 * Makes the links from an instance with a broken check to the table and the task upstream in which the offending change
 * first appears.
 */
public record Origins(Project project, InstanceKey broken) {
    public String table(Explanation.Origin origin) {
        return Links.table(project.config().names().table(origin.table()));
    }

    /**
     * Links to the origin's instance of the same date if the broken task depends on the origin's task. Otherwise the
     * date is not known, and the link leads to the task's page.
     */
    public Optional<String> task(Explanation.Origin origin) {
        return Optional.ofNullable(origin.task())
                .filter(task -> project.find(task).isPresent())
                .map(task -> isUpstream(task) ? Links.day(task, broken.bizdate()) : Links.task(task));
    }

    private boolean isUpstream(String task) {
        return project.find(broken.task()).isPresent() && project.graph().reliesOn(broken.task(), task);
    }
}
