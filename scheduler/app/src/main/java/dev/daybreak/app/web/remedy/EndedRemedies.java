package dev.daybreak.app.web.remedy;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.EmptyOutput;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.OriginRerun;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.verify.Finding;
import dev.daybreak.sql.declare.DriftAdvice;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the remedies for an instance that was not refused, but failed, is blocked, or is stale or outdated. The
 * choice goes by states and error codes, so that a script cannot make the page offer an action by printing some text.
 */
record EndedRemedies(Backend backend, InstanceView instance, Task task) {
    List<Remedy> all() {
        return switch (instance.state()) {
            case FAILED -> afterFailure();
            case BLOCKED -> afterBlock();
            case SUCCEEDED -> afterSuccess();
            case WAITING, RUNNING, SKIPPED -> List.of();
        };
    }

    private List<Remedy> afterFailure() {
        Optional<AttemptView> last = backend.instances().lastAttempt(instance.id());
        if (last.flatMap(AttemptView::problem).isEmpty()
                && backend.holds().owedExports(instance.id()).isPresent()) {
            return List.of(new Remedy.Run(
                    "Deliver the UNLOAD that it owes",
                    last.map(this::asRequested).orElseGet(this::run).with(Request.Flag.RESUME)));
        }
        if (last.flatMap(AttemptView::ending).equals(Optional.of(AttemptEnding.OVERTAKEN))) {
            return List.of(new Remedy.Run("Run it again, on the tables as they are now", asRequested(last.get())));
        }
        List<Remedy> remedies = new ArrayList<>(
                last.flatMap(AttemptView::problem).map(EndedRemedies::typed).orElse(List.of()));
        if (!remedies.isEmpty()) {
            remedies.add(new Remedy.Run("Then run this again", asRequested(last.orElseThrow())));
        }
        return remedies;
    }

    private static List<Remedy> typed(Problem problem) {
        if (problem.code().name().equals(ErrorCode.DAMAGED_FILE.name())) {
            return List.of(
                    new Remedy.Command("List the damage, with the run that recomputes each file", List.of("verify")),
                    new Remedy.Command(Finding.FROM_BACKUP.purpose(), Finding.FROM_BACKUP.arguments()));
        }
        return DriftAdvice.in(problem).stream()
                .<Remedy>map(advice -> new Remedy.Command("To " + advice.effect(), List.of("sql", advice.script())))
                .toList();
    }

    private List<Remedy> afterBlock() {
        List<CheckResult> results = Lists.transform(backend.checks().of(instance.key()), RecordedCheck::result);
        List<Remedy> remedies = new ArrayList<>(new OriginRerun(backend.project(), instance.key()).after(results));
        if (results.stream().anyMatch(EmptyOutput::isBlock)) {
            remedies.addAll(afterEmptyOutput());
        }
        return remedies;
    }

    private List<Remedy> afterEmptyOutput() {
        return List.of(
                new Remedy.Run(
                        "Mend the input, and run this again", backend.requests().asLastComputed(run(), true)),
                new Remedy.Approve("Publish it without rows", InstanceName.of(instance.key(), task)),
                new Remedy.Edit(
                        "If having no rows is normal, add to the script",
                        (task.kind() == Task.Kind.SQL ? "--" : "#") + "@check=allow_empty"));
    }

    /** An outdated instance is run without the variables that it was given, or it would stay outdated. */
    private List<Remedy> afterSuccess() {
        if (!instance.outdated() && !instance.stale()) {
            return List.of();
        }
        String purpose =
                instance.outdated() ? "Compute it with the present version" : "Compute it from the present inputs";
        return List.of(new Remedy.Run(purpose, run()));
    }

    /** With the variables and modes of the request that made the attempt, and none of its overrides. */
    private Request asRequested(AttemptView attempt) {
        return backend.requests()
                .find(attempt.requestId())
                .map(asked -> run().computingAs(asked.request()))
                .orElseGet(this::run);
    }

    private Request run() {
        return Request.run(instance.key(), task);
    }
}
