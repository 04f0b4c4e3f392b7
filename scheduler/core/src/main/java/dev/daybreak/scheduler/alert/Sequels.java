package dev.daybreak.scheduler.alert;

import dev.daybreak.project.text.Wording;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the messages that follow up an alert, called its sequels: reminders, the escalation, counts of repeats, and
 * notices of acknowledgement and recovery. A sequel belongs to no incident, so that it gets no sequels of its own.
 */
public record Sequels(Alert alert) {

    public Alert reminder(int number, int limit) {
        return again("reminder " + number, "reminder " + number + " of " + limit)
                .build();
    }

    public Alert snoozeEnded(Acknowledgement snooze) {
        return again("snoozed until " + snooze.until().orElseThrow(), "snooze ended")
                .fact("Was snoozed by", snooze.by())
                .build();
    }

    public Alert escalation(Duration unattended, List<String> to) {
        AlertBuilder sequel = start(AlertKind.ESCALATED, "escalated")
                .sameContentAs(alert)
                .owners(to)
                .summary(was())
                .fact("Unacknowledged for", Wording.duration(unattended));
        return (to.isEmpty() ? sequel : sequel.fact("Escalated to", String.join(", ", to))).build();
    }

    /** @param newest the id of the newest alert that it counts */
    public Alert count(long newest) {
        return start(AlertKind.REPEATED, "repeated up to " + newest)
                .sameContentAs(alert)
                .summary(was())
                .build();
    }

    /** @param escalatedTo who has heard of the alert besides its owners */
    public Alert acknowledged(Acknowledgement taken, List<String> escalatedTo) {
        String snooze = taken.until()
                .map(until -> " for " + Wording.duration(Duration.between(taken.at(), until)))
                .orElse("");
        return start(AlertKind.ACKNOWLEDGED, "acknowledged " + taken.at() + " by " + taken.by() + snooze)
                .owners(escalatedTo)
                .summary("Taken by " + taken.by() + snooze + (taken.reason().isEmpty() ? "." : ": " + taken.reason()))
                .fact("About", was())
                .build();
    }

    /**
     * Tells those who got the alert that its incident is over.
     *
     * @param batch as in {@link AlertBuilder#batch}
     */
    public Alert recovery(String how, List<String> escalatedTo, @Nullable String batch) {
        return start(AlertKind.RECOVERED, "recovered")
                .owners(escalatedTo)
                .batch(batch)
                .summary(how)
                .fact("Was", was())
                .build();
    }

    private AlertBuilder again(String occasion, String remark) {
        return Alert.of(alert.kind(), alert.key() + " " + occasion, alert.title() + " (" + remark + ")")
                .sameSubjectAs(alert)
                .sameContentAs(alert);
    }

    private AlertBuilder start(AlertKind kind, String occasion) {
        return Alert.of(kind, alert.key() + " " + occasion, alert.title()).sameSubjectAs(alert);
    }

    private String was() {
        return alert.kind().label() + ": " + alert.summary();
    }
}
