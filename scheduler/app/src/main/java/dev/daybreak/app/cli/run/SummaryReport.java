package dev.daybreak.app.cli.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.InstanceCommands;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.OriginRerun;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/**
 * How a request ended: the counts, each root cause with what it holds up, and what to type next.
 *
 * @param failedAsAsked the root causes that ran with the request's values, unlike its replays and those outside it
 */
record SummaryReport(
        Invocation invocation, Project project, StateQueries queries, Request request, Set<InstanceKey> failedAsAsked) {
    private static final int CAUSES_SHOWN = 5;
    private static final int NAMES_SHOWN = 5;

    void print(RequestSummary summary, SortedMap<InstanceKey, Refusal> refusals) {
        String ending = summary.state() == RequestState.CANCELLED ? ", cancelled after " : " in ";
        line(new DateRange(request.from(), request.to()) + ": " + counts(summary.progress()) + ending
                + Wording.duration(summary.elapsed()) + ".");

        List<InstanceView> causes = summary.rootCauses().stream()
                .filter(cause -> !refusals.containsKey(cause.key()))
                .toList();
        causes.stream().limit(CAUSES_SHOWN).forEach(cause -> explain(cause, summary.heldUp()));
        if (causes.size() > CAUSES_SHOWN) {
            line("");
            suggest("See the other " + (causes.size() - CAUSES_SHOWN), statusArguments());
        }
        explain(refusals, summary.heldUp());
        if (summary.outdated() > 0) {
            line("");
            line(Wording.count(summary.outdated(), "instance") + " already done "
                    + (summary.outdated() == 1 ? "is" : "are") + " outdated: computed by another version of the task.");
            suggest("Rerun what is outdated", request.forOutdated().arguments());
        }
        boolean onlyRefused = !refusals.isEmpty()
                && causes.isEmpty()
                && summary.progress().failed() + summary.progress().waiting() <= refusals.size();
        if (!summary.succeeded() && !onlyRefused) {
            line("");
            suggest("Then go on", new Continuation(summary.requestId(), false).arguments(request.kind()));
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
        InstanceName name = queries.instances().against(project).nameOf(key);
        line("");
        line(cause.state() + " " + key + ": " + cause.reason());
        tellHeldUp(key, waiting);
        if (cause.removed()) {
            suggest("  It was removed; go on without it", name.after("mark-success"));
            return;
        }
        if (cause.state() == InstanceState.BLOCKED) {
            new OriginRerun(project, key)
                    .after(Lists.transform(queries.checks().of(key), RecordedCheck::result))
                    .forEach(this::suggest);
        }
        AlertKind kind = cause.state() == InstanceState.BLOCKED ? AlertKind.BLOCKED : AlertKind.FAILED;
        InstanceCommands.suiting(kind, name, failedAsAsked.contains(key) ? request.valueArguments() : List.of())
                .forEach(command -> suggest("  " + command.purpose(), command.arguments()));
    }

    /** The dates of one task are mostly refused alike, so its first stands for them all. */
    private void explain(SortedMap<InstanceKey, Refusal> refusals, List<InstanceView> waiting) {
        refusals.keySet().stream()
                .collect(groupingBy(InstanceKey::task, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .limit(CAUSES_SHOWN)
                .forEach(keys -> {
                    InstanceKey first = keys.get(0);
                    Refusal refusal = requireNonNull(refusals.get(first));
                    line("");
                    line("NOT RUN " + first + ": " + refusal.reason());
                    if (keys.size() > 1) {
                        line("  Also refused: " + Wording.list(keys.subList(1, keys.size()), NAMES_SHOWN) + ".");
                    }
                    tellHeldUp(first, waiting);
                    refusal.remedies().forEach(this::suggest);
                });
    }

    private void tellHeldUp(InstanceKey cause, List<InstanceView> waiting) {
        List<InstanceKey> heldUp = waiting.stream()
                .filter(instance -> instance.rootCause().equals(Optional.of(cause)))
                .map(InstanceView::key)
                .toList();
        if (!heldUp.isEmpty()) {
            line("  It holds up " + Wording.list(heldUp, NAMES_SHOWN) + ".");
        }
    }

    private List<String> statusArguments() {
        return List.of("status", "--from", Bizdates.format(request.from()), "--to", Bizdates.format(request.to()));
    }

    private void suggest(Remedy remedy) {
        offer("  " + remedy.purpose(), remedy.text(invocation::commandLine));
    }

    private void suggest(String purpose, List<String> arguments) {
        offer(purpose, invocation.commandLine(arguments));
    }

    private void offer(String purpose, String text) {
        line(String.format("%-35s %s", purpose + ":", text));
    }

    private void line(String text) {
        invocation.out().println(text);
    }
}
