package dev.daybreak.scheduler.attempt;

import static dev.daybreak.scheduler.Site.ADA;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.eventually;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.TestProcesses;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProcessTaskTest {
    private static final InstanceKey A = key("a", 0);

    private final TestClock clock = Site.clockAt("10:00");
    private Site site;

    @BeforeEach
    void open(@TempDir Path directory) {
        site = new Site(directory, clock);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void valuesArriveAsVariablesAndARetryGetsTheSameDate() throws Exception {
        site.configure("params: {note: '$(touch made); `id`', month: '${yyyymm}'}");
        site.files.file("tasks/a.sh", asWindowsSavesIt("""
                #@retries=1
                #@retry_delay=0s
                echo "$bizdate $DAYBREAK_MONTH, attempt $DAYBREAK_ATTEMPT, $note"
                test -e tried || { touch tried; printf 'not yet' >&2; exit 3; }
                """));

        assertThat(site.started(Request.run(DAY))).hasSize(2);

        List<AttemptView> attempts = site.queries().attempts(A);
        assertThat(attempts.get(0).message()).isEqualTo("tasks/a.sh exited with code 3: not yet");
        assertThat(attempts.get(1).log()).contains("20221001 202210, attempt 2, $(touch made); `id`\n");
        assertThat(site.files.directory().resolve("made")).doesNotExist();
    }

    @Test
    void scriptsFindTheFilesBesideThemAndWaitForTheirAnnotatedParents() throws Exception {
        site.configure("ignore: ['**/lib*']");
        site.files.file("tasks/in/lib.sh", "greet() { echo \"hello $1\"; }").file("tasks/in/lib.py", "WORD = '再见'");
        site.files.file("tasks/in/z.sh", """
                #@extra_output=greeting
                set -eu
                source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
                greet "$(basename "$0") $#" > greeting.txt
                """);
        site.files.file("tasks/in/a.py", asWindowsSavesIt("""
                #@extra_input=greeting
                import os, lib
                if __name__ == "__main__":
                    print(open("greeting.txt").read().strip(), lib.WORD, os.path.basename(__file__), os.environ["bizdate"])
                """));

        assertThat(site.started(Request.run(DAY))).containsExactly("z 20221001", "a 20221001");

        assertThat(site.log(A)).contains("hello z.sh 0 再见 a.py 20221001\n");
    }

    @Test
    void theOptionsOfTheFirstLineApply() throws Exception {
        site.files.file("tasks/a.sh", "#!/bin/bash -e\n(exit 3)\ntouch made");

        site.run(Request.run(DAY));

        assertThat(site.instance(A).reason()).startsWith("tasks/a.sh exited with code 3");
        assertThat(site.files.directory().resolve("made")).doesNotExist();
    }

    @Test
    void anErrorNamesTheUsersFileAndLine() throws Exception {
        site.files.file("tasks/a.py", "x = 1\nraise ValueError('no rows today')");
        site.files.file("tasks/b.sh", "true\nno_such_program");

        site.run(Request.run(DAY));

        assertThat(site.instance(A).reason()).isEqualTo("tasks/a.py exited with code 1: ValueError: no rows today");
        assertThat(site.log(A)).contains("tasks/a.py\", line 2");
        assertThat(site.instance(key("b", 0)).reason())
                .endsWith("tasks/b.sh: line 2: no_such_program: command not found");
    }

    @Test
    void aMissingInterpreterIsNamed() throws Exception {
        site.configure("python: no-such-python");
        site.files.file("tasks/a.py", "pass");

        site.run(Request.run(DAY));

        assertThat(site.instance(A).reason()).endsWith("no-such-python: not found");
    }

    @Test
    void aFloodOfOutputKeepsItsBeginningAndItsEnd() throws Exception {
        site.files.file("tasks/a.sh", "echo first; seq 500000; printf 'last \\0 \\377\\n'");

        site.started(Request.run(DAY));

        assertThat(site.log(A)).hasSizeLessThan(1 << 20).contains("first\n", "left out", "last \uFFFD \uFFFD\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"KILLED", "TIMED_OUT", "SUCCEEDED"})
    void noProcessOutlivesItsAttempt(AttemptEnding how) throws Exception {
        site.files.file("tasks/a.sh", """
                #@timeout=1h
                trap '' TERM INT HUP
                (sleep 300 & echo "pid $!")
                sleep 300 & echo "pid $!"
                if test -d /proc; then
                  setsid sleep 300 & echo "pid $!"
                  (setsid env -i sleep 300 <&- >&- 2>&- & echo "pid $!")
                fi
                echo started
                until test -e go; do sleep 0.02; done
                """);
        try (Scheduler scheduler = site.scheduler(Site.BRISK)) {
            RequestHandle run = scheduler.submit(Request.run(DAY), "test", RequestListener.SILENT);
            eventually().until(() -> site.log(A).contains("started"));
            List<ProcessHandle> started = TestProcesses.announcedIn(site.log(A));
            assertThat(started).hasSize(OS.LINUX.isCurrentOs() ? 4 : 2).allMatch(TestProcesses::isRunning);

            switch (how) {
                case KILLED -> site.operations().kill(A, ADA);
                case TIMED_OUT -> clock.advance(Duration.ofHours(1));
                default -> site.files.file("go", "");
            }
            run.await();

            eventually().until(() -> started.stream().noneMatch(TestProcesses::isRunning));
        }
        assertThat(site.endings(A)).containsExactly(how);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aTasksEndCatchesADaemonThatIsStillForkingAndSparesItsNeighbours() throws Exception {
        site.files.file("tasks/a.sh", """
                (setsid sleep 300 & echo "pid $!")
                echo "score $(cat /proc/self/oom_score_adj)"
                touch ready; until test -e go; do sleep 0.02; done
                """);
        site.files.file("tasks/b.sh", """
                until test -e ready; do sleep 0.02; done
                setsid bash -c 'for _ in {1..300}; do setsid sleep 300 & echo "$!" >> forked; done' &
                until test -s forked; do :; done
                """);
        try (Scheduler scheduler = site.scheduler(Site.BRISK)) {
            RequestHandle run = scheduler.submit(Request.run(DAY), "test", RequestListener.SILENT);
            site.awaitState(key("b", 0), InstanceState.SUCCEEDED);

            eventually()
                    .until(() -> Files.readAllLines(site.files.directory().resolve("forked")).stream()
                            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                            .noneMatch(TestProcesses::isRunning));
            eventually().until(() -> site.log(A).contains("score 1000"));
            assertThat(TestProcesses.announcedIn(site.log(A))).singleElement().matches(TestProcesses::isRunning);

            site.files.file("go", "");
            run.await();
        }
    }

    private static String asWindowsSavesIt(String script) {
        return "\uFEFF" + script.replace("\n", "\r\n");
    }
}
