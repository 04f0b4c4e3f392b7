package dev.daybreak.app.cli.run;

import static dev.daybreak.scheduler.Site.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.Main;
import dev.daybreak.engine.Costly;
import dev.daybreak.scheduler.state.TestProcesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends SIGTERM for Ctrl-C too: Java treats them alike, and a build in the background ignores SIGINT. */
@Costly
class SignalsTest {
    private final List<Process> processes = new ArrayList<>();
    private Cli cli;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        cli = new Cli(directory).withSharedState().write("tasks/slow.sh", """
                echo "pid $$" > starting; mv starting started
                until test -e go; do sleep 0.02; done
                """);
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void anInterruptedBackfillSaysHowToGoOnAndLeavesNothingWaiting() throws Exception {
        Process backfill = start("backfill", "--from", "20221001", "--to", "20221003", "--parallel", "1");
        ProcessHandle task = awaitTask();

        TestProcesses.signal(backfill, "TERM");

        assertThat(new String(backfill.getInputStream().readAllBytes(), UTF_8))
                .contains("1 failed, 2 not run, cancelled", "backfill --continue 1");
        assertThat(backfill.waitFor()).isNotZero();
        eventually().until(() -> !TestProcesses.isRunning(task));
        assertThat(cli.run("status", "--from", "20221001", "--to", "20221003").out())
                .endsWith("\n1 failed\n");
    }

    @Test
    void aKilledBackfillTakesItsTasksWithItAndIsNotShownAsRunning() throws Exception {
        cli.write("tasks/slow.sh", """
                echo "pid $$" > starting
                if test -d /proc; then (setsid env -i sleep 300 <&- >&- 2>&- & echo "pid $!" >> starting); fi
                mv starting started; sleep 300
                """);
        Process backfill = start("backfill", "--from", "20221001", "--to", "20221003", "--parallel", "1");
        awaitTask();
        List<ProcessHandle> started = TestProcesses.announcedIn(cli.read("started"));

        backfill.destroyForcibly().waitFor();

        eventually().until(() -> started.stream().noneMatch(TestProcesses::isRunning));
        eventually()
                .untilAsserted(() -> assertThat(cli.run("status").out())
                        .contains("died or stopped answering")
                        .endsWith("\n1 failed\n"));
    }

    @Test
    void aStoppingServerLetsItsAttemptFinishAndStartsNoOther() throws Exception {
        cli.configure("slots: 1").write("tasks/then.sh", "");
        Process server = start("serve", "--port", "0");
        awaitTask();

        TestProcesses.signal(server, "TERM");
        eventually().until(() -> cli.run("status", "then").out().contains("held back: its server is stopping"));
        cli.write("go", "");

        server.waitFor();
        assertThat(cli.run("status").out()).endsWith("\n1 waiting, 1 succeeded\n");
    }

    private Process start(String... arguments) throws IOException {
        Process process = TestProcesses.java(
                Main.class,
                Stream.concat(Stream.of("-C", cli.directory().toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        processes.add(process);
        return process;
    }

    private ProcessHandle awaitTask() {
        eventually().until(() -> Files.exists(cli.directory().resolve("started")));
        return TestProcesses.announcedIn(cli.read("started")).get(0);
    }
}
