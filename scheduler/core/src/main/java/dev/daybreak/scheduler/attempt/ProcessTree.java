package dev.daybreak.scheduler.attempt;

import dev.daybreak.engine.process.ProcessSweeper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A process and all that it starts. A small supervisor puts it in a process group of its own and kills that group when
 * its own input closes. That also happens if Daybreak is killed, so no task outlives the scheduler that ran it.
 * A {@link ProcessSweeper} ends those that have left the group.
 */
final class ProcessTree implements AutoCloseable {
    /**
     * The supervisor's script. It first discards its own error output, or the shell's notice that a quick task has
     * ended could become the task's last line. On Linux it gives the task the mark by which the sweeper finds it, and
     * the score that has the kernel kill the task rather than Daybreak if memory runs out.
     */
    private static final String SUPERVISOR = """
            exec 3>&2 2>/dev/null; set -m
            {
              ulimit -S -x "$1"; echo 1000 >/proc/self/oom_score_adj; shift
              exec "$@" </dev/null 2>&3 3>&-
            } &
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
    private final ProcessSweeper sweeper;

    private ProcessTree(Process supervisor, ProcessSweeper sweeper) {
        this.supervisor = supervisor;
        this.sweeper = sweeper;
    }

    /** @param litter a file to delete if Daybreak dies */
    static ProcessTree start(ProcessBuilder builder, Path litter) throws IOException {
        ProcessSweeper sweeper = ProcessSweeper.start(litter);
        List<String> command = new ArrayList<>(List.of("bash", "-c", SUPERVISOR, "daybreak", sweeper.mark()));
        command.addAll(builder.command());
        try {
            return new ProcessTree(builder.command(command).start(), sweeper);
        } catch (IOException | RuntimeException failure) {
            sweeper.close();
            throw failure;
        }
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
        List<ProcessHandle> started = supervisor.isAlive()
                ? supervisor.children().flatMap(ProcessHandle::descendants).toList()
                : List.of();
        try {
            supervisor.getOutputStream().close();
        } catch (IOException e) {
            supervisor.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        started.forEach(ProcessHandle::destroyForcibly);
        sweeper.sweep();
    }

    @Override
    public void close() {
        if (supervisor.isAlive()) {
            end();
        }
        sweeper.close();
    }
}
