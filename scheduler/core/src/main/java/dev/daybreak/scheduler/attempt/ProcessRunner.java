package dev.daybreak.scheduler.attempt;

import dev.daybreak.engine.process.Inheritance;
import dev.daybreak.engine.process.MemoryKills;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.TaskVariables;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a shell or Python task. Values reach it only as environment variables, so none is ever read as code, and it runs
 * the text that was loaded, even if the file has been edited since.
 */
final class ProcessRunner {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(2);

    private ProcessRunner() {}

    /** Returns the failure, if the process ends with one. */
    static Optional<Outcome.Failed> run(Attempt attempt, BoundTask bound) throws InterruptedException {
        Task task = attempt.task();
        ProjectConfig config = attempt.project().config();
        attempt.log().script(task.text());
        try {
            Path copy = Files.createTempFile("daybreak-task-", "");
            try {
                Files.writeString(copy, task.text().replace("\r\n", "\n"));
                ProcessBuilder builder = ScriptCommand.command(config, task, copy)
                        .directory(config.directory().toFile())
                        .redirectErrorStream(true);
                describe(attempt, bound, builder.environment());
                MemoryKills memoryKills = MemoryKills.fromNow();
                int exit = await(attempt, ProcessTree.start(builder, copy));
                if (exit == 0) {
                    return Optional.empty();
                }
                String reason = memoryKills.explain(exit)
                        ? " was ended: " + MemoryKills.EXPLANATION
                        : " exited with code " + exit
                                + attempt.log()
                                        .lastOutput()
                                        .map(line -> ": " + line)
                                        .orElse("");
                // Programs such as psql read a variable that the script never mentions.
                List<String> missing = TaskVariables.inheritanceOf(task, config).missing();
                if (!missing.isEmpty() && attempt.stopReason().isEmpty()) {
                    attempt.log().line(Inheritance.advice(missing));
                }
                return Optional.of(Outcome.Failed.retryable(task.path() + reason));
            } finally {
                Files.deleteIfExists(copy);
            }
        } catch (IOException e) {
            return Optional.of(Outcome.Failed.retryable("cannot run " + task.path() + ": " + e.getMessage()));
        }
    }

    private static void describe(Attempt attempt, BoundTask bound, Map<String, String> environment) {
        for (Problem problem :
                TaskVariables.prepare(environment, attempt.project().config(), bound, attempt.log()::line)) {
            if (problem.isError()) {
                throw new DaybreakException(problem);
            }
            attempt.log().line(problem.toString());
        }
        environment.put("DAYBREAK_TASK", attempt.key().task());
        environment.put("DAYBREAK_ATTEMPT", String.valueOf(attempt.lease().number()));
    }

    private static int await(Attempt attempt, ProcessTree tree) throws InterruptedException {
        var copier = new Thread(() -> copyOutput(tree.output(), attempt.log()), "output of " + attempt.key());
        copier.setDaemon(true);
        copier.start();
        try {
            attempt.cancelBy(tree::end);
            return tree.awaitExit();
        } finally {
            tree.close();
            copier.join(LAST_OUTPUT.toMillis());
        }
    }

    private static void copyOutput(InputStream output, AttemptLog log) {
        char[] buffer = new char[8192];
        try (Reader reader = new InputStreamReader(output, StandardCharsets.UTF_8)) {
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                log.output(new String(buffer, 0, count));
            }
        } catch (IOException e) {
            log.line("the rest of the output was lost: " + e.getMessage());
        }
    }
}
