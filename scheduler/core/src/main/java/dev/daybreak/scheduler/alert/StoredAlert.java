package dev.daybreak.scheduler.alert;

import dev.daybreak.project.text.Wording;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An alert in the outbox, and what became of it.
 *
 * @param instances how many instances it stands for; 1 also if it is about something else
 * @param unresolved how many of its incidents are not resolved
 * @param summaryId the summary that reported it, if it was part of a batch
 * @param deliveries empty until it is routed, and for part of a summary
 */
public record StoredAlert(
        long id,
        Instant raisedAt,
        Alert alert,
        int instances,
        int unresolved,
        Optional<Acknowledgement> acknowledgement,
        Optional<Instant> escalatedAt,
        @Nullable Long summaryId,
        List<Delivery> deliveries) {

    /** Whether it belongs to an incident that is not resolved. */
    public boolean open() {
        return unresolved > 0;
    }

    /** Such as {@code 24 instances, 3 unresolved}; empty unless it stands for several. */
    public Optional<String> repeats() {
        return instances > 1
                ? Optional.of(Wording.count(instances, "instance") + (open() ? ", " + unresolved + " unresolved" : ""))
                : Optional.empty();
    }

    public String whyWithoutDeliveries() {
        if (summaryId != null) {
            return "reported in summary " + summaryId;
        }
        return alert.batch() == null ? "queued" : "waits for the end of " + alert.batch();
    }

    /**
     * The alert's way on one channel.
     *
     * @param time when it was sent or, while it is pending, when it is tried next
     * @param note the receiver's last complaint, or empty
     */
    public record Delivery(
            String channel, List<String> recipients, DeliveryState state, int attempts, Instant time, String note) {

        /** False for one that only waits for its turn or for the end of quiet hours. */
        public boolean isInTrouble() {
            return state == DeliveryState.FAILED || (state == DeliveryState.PENDING && attempts > 0);
        }
    }
}
