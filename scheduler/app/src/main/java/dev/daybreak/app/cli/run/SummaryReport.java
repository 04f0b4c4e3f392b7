package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.InstanceCommands;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.MarkSuccess;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How a request ended: the counts, each root cause with what it holds up, and what to type next. */
record SummaryReport(Invocation invocation, Request request) {
    private static final int CAUSES_SHOWN = 5;
    private static final int NAMES_SHOWN = 5;

    void print(RequestSummary summary) {
        String ending = summary.state() == RequestState.CANCELLED ? ", cancelled after " : " in ";
        line(new DateRange(request.from(), request.to()) + ": " + counts(summary.progress()) + ending
                + Wording.duration(summary.elapsed()) + ".");

        List<InstanceView> causes = summary.rootCauses();
        causes.stream().limit(CAUSES_SHOWN).forEach(cause -> explain(cause, summary.heldUp()));
        if (causes.size() > CAUSES_SHOWN) {
            line("");
            suggest("See the other " + (causes.size() - CAUSES_SHOWN), statusArguments());
        }
        if (summary.outdated() > 0) {
            line("");
            line(Wording.count(summary.outdated(), "instance") + " already done "
                    + (summary.outdated() == 1 ? "is" : "are") + " outdated: computed by another version of the task.");
            suggest(
                    "Rerun what is outdated",
                    request.with(Request.Flag.OUTDATED).arguments());
        }
        if (!summary.succeeded()) {
            line("");
            suggest("Then go on", request.with(Request.Flag.RESUME).arguments());
        }
    }

    private static String counts(Progress progress) {
        List<String> counts = new ArrayList<>(List.of(progress.succeeded() + " succeeded"));
        addCount(counts, progress.failed(), "failed");
        addCount(counts, progress.blocked(), "blocked");
        addCount(counts, progress.waiting() + progress.running(), "not run");
        addCount(counts, progress.skipped(), "skipped");
        addCount(counts, progress.kept(), "already done");
        return String.join(", ", counts);
    }

    private static void addCount(List<String> counts, int count, String what) {
        if (count > 0) {
            counts.add(count + " " + what);
        }
    }

    private void explain(InstanceView cause, List<InstanceView> waiting) {
        InstanceKey key = cause.key();
        line("");
        line(cause.state() + " " + key + ": " + cause.reason());
        List<InstanceKey> heldUp = waiting.stream()
                .filter(instance -> instance.rootCause().equals(Optional.of(key)))
                .map(InstanceView::key)
                .toList();
        if (!heldUp.isEmpty()) {
            line("  It holds up " + Wording.list(heldUp, NAMES_SHOWN) + ".");
        }
        if (cause.removed()) {
            suggest("  It was removed; go on without it", MarkSuccess.arguments(key));
            return;
        }
        AlertKind kind = cause.state() == InstanceState.BLOCKED ? AlertKind.BLOCKED : AlertKind.FAILED;
        InstanceCommands.suiting(kind, key).forEach(command -> suggest("  " + command.purpose(), command.arguments()));
    }

    private List<String> statusArguments() {
        return List.of("status", "--from", Bizdates.format(request.from()), "--to", Bizdates.format(request.to()));
    }

    private void suggest(String purpose, List<String> arguments) {
        line(String.format("%-35s %s", purpose + ":", invocation.commandLine(arguments)));
    }

    private void line(String text) {
        invocation.out().println(text);
    }
}
