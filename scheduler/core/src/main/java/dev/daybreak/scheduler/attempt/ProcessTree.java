package dev.daybreak.scheduler.attempt;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * A process and all that it starts. A small supervisor puts it in a process group of its own and kills that group when
 * its own input closes. That also happens if Daybreak is killed, so no task outlives the scheduler that ran it.
 */
final class ProcessTree {
    /** It silences itself first, or its notice that a quick task has ended could become the task's last line. */
    private static final String SUPERVISOR = """
            exec 3>&2 2>/dev/null; set -m
            "$@" </dev/null 2>&3 3>&- &
            task=$!
            trap "" INT
            exec 3>&-
            { read -r _; kill -KILL -- -$task; } >/dev/null &
            watcher=$!
            wait $task
            code=$?
            kill -KILL -- -$task $watcher
            exit $code
            """;

    private final Process supervisor;

    private ProcessTree(Process supervisor) {
        this.supervisor = supervisor;
    }

    static ProcessTree start(ProcessBuilder builder) throws IOException {
        List<String> command = new ArrayList<>(List.of("bash", "-c", SUPERVISOR, "daybreak"));
        command.addAll(builder.command());
        return new ProcessTree(builder.command(command).start());
    }

    InputStream output() {
        return supervisor.getInputStream();
    }

    int awaitExit() throws InterruptedException {
        return supervisor.waitFor();
    }

    /** Kills every process of the tree, also those that have left the group. Safe to repeat. */
    void end() {
        // The supervisor's own children are the task and the watcher, and the watcher has to outlive the task.
        List<ProcessHandle> started =
                supervisor.children().flatMap(ProcessHandle::descendants).toList();
        try {
            supervisor.getOutputStream().close();
        } catch (IOException e) {
            supervisor.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        started.forEach(ProcessHandle::destroyForcibly);
    }
}
