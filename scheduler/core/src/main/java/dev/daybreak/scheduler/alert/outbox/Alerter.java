package dev.daybreak.scheduler.alert.outbox;

import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * Raises and resolves alerts in a transaction of their own, for causes that are not stored in the state, such as a slow
 * task or a damaged file. An alert whose cause is stored goes through {@link Outbox} instead, in that cause's
 * transaction.
 */
public record Alerter(StateDatabase state, Clock clock) {

    /** See {@link Outbox#add}. */
    public void raise(Alert alert) {
        together(outbox -> outbox.add(alert));
    }

    /** See {@link Outbox#resolve}. */
    public void resolve(String incident, String how) {
        together(outbox -> outbox.resolve(incident, how));
    }

    /** Makes several changes to the outbox, so that all of them commit or none does. */
    public void together(Consumer<Outbox> changes) {
        state.dsl().transaction(tx -> changes.accept(new Outbox(tx.dsl(), clock)));
    }
}
