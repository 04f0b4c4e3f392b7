package dev.daybreak.scheduler.fault;

import static dev.daybreak.scheduler.instance.AttemptEnding.LOST;
import static dev.daybreak.scheduler.instance.AttemptEnding.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.InstanceState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
@Costly
class DeadlyTaskTest {
    @Test
    void aTaskThatKillsItsServerUsesUpNoLivesButItsOwn(@TempDir Path directory) throws Exception {
        try (Site site = new Site(directory, Site.clockAt("10:00"))) {
            site.configure("slots: 3", "start: " + Site.DAY);
            // The first time, all three are running when the server dies. Later, a neighbour leaves a mark while it
            // runs.
            site.files.file("tasks/a_deadly.sh", """
                    until [ -e b_neighbour.started ] && [ -e c_neighbour.started ]; do sleep 0.02; done
                    kill -9 "$(cat server.pid)"
                    sleep 60
                    """);
            for (String neighbour : List.of("b_neighbour", "c_neighbour")) {
                site.files.file("tasks/" + neighbour + ".sh", """
                        touch "$DAYBREAK_TASK.started"
                        [ "$DAYBREAK_ATTEMPT" != 1 ] || sleep 60
                        mkdir only_one && sleep 0.1 && rmdir only_one
                        """);
            }

            for (int lives = 4; lives > 0; lives--) {
                try (var server = SchedulerProcess.start(site)) {
                    Files.writeString(directory.resolve("server.pid"), Long.toString(server.pid()));
                    server.awaitLine("ready");
                    server.order("serve");
                    server.awaitDeath();
                }
            }
            try (Scheduler survivor = site.serve()) {
                site.awaitState(Site.key("b_neighbour", 0), InstanceState.SUCCEEDED);
                site.awaitState(Site.key("c_neighbour", 0), InstanceState.SUCCEEDED);
                assertThat(survivor.health().deadLoops()).isEmpty();
            }

            assertThat(site.endings(Site.key("a_deadly", 0))).containsExactly(LOST, LOST, LOST, LOST);
            assertThat(site.endings(Site.key("b_neighbour", 0))).containsExactly(LOST, SUCCEEDED);
            assertThat(site.endings(Site.key("c_neighbour", 0))).containsExactly(LOST, SUCCEEDED);
            assertThat(site.alerts()).containsExactly("FAILED a_deadly 20221001");
        }
    }
}
