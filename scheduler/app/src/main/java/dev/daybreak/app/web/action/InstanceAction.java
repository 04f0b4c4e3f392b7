package dev.daybreak.app.web.action;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.operation.Operations;
import java.util.List;
import java.util.Locale;

/** What can be done to one instance. {@link Operations} has the last word on whether its state allows it. */
public enum InstanceAction {
    APPROVE("Approve", "The data that the check holds back is published as it is, and what waits for it starts."),
    MARK_SUCCESS(
            "Mark success",
            "Nothing runs and nothing is published, but what waits for it starts on the data that is there."),
    KILL("Kill", "It stops, publishes nothing and counts as failed. What needs it waits until it is run again.");

    private final String label;
    private final String consequence;

    InstanceAction(String label, String consequence) {
        this.label = label;
        this.consequence = consequence;
    }

    /** Those worth a button. */
    public static List<InstanceAction> offeredFor(InstanceView instance) {
        return switch (instance.state()) {
            case BLOCKED -> instance.removed() ? List.of(APPROVE, MARK_SUCCESS) : List.of(APPROVE);
            case FAILED -> List.of(MARK_SUCCESS);
            case WAITING -> List.of(MARK_SUCCESS, KILL);
            case RUNNING -> List.of(KILL);
            case SUCCEEDED -> instance.stale() || instance.outdated() ? List.of(MARK_SUCCESS) : List.of();
            case SKIPPED -> List.of();
        };
    }

    public String label() {
        return label;
    }

    /** The command's name, which ends the action's path. */
    public String command() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String consequence() {
        return consequence;
    }

    void perform(Scheduler scheduler, InstanceKey key, Actor actor) {
        switch (this) {
            case APPROVE -> scheduler.operations().approve(key, actor);
            case MARK_SUCCESS -> scheduler.markSuccess(key, actor);
            case KILL -> scheduler.operations().kill(key, actor);
        }
    }
}
