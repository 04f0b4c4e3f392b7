package dev.daybreak.app.cli.operation;

import dev.daybreak.scheduler.audit.Actor;
import picocli.CommandLine.Option;

/** {@code --reason}, as a mixin. */
final class ReasonOption {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit trail.")
    private String reason = "";

    Actor actor() {
        return Actor.localUser(reason);
    }
}
