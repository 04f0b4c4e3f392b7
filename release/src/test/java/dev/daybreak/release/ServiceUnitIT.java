package dev.daybreak.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.daybreak.scheduler.alert.channel.Timeouts;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.state.StateDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code etc/daybreak.service} to what {@code serve} really does. */
class ServiceUnitIT {
    /** For the waits of a few seconds each: the page, every loop's last round, and stopped attempts. */
    private static final Duration SHORT_WAITS = Duration.ofMinutes(1);

    @TempDir
    Path project;

    @Test
    void sigtermToTheMainProcessAloneStopsEverythingWithACleanCode() throws Exception {
        Archive.writeProject(project, "", "--@schedule=manual\nSELECT 1;");
        Path output = project.resolve("output");
        Process server = Archive.daybreak(project, "serve", "--port", "0")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        Path postgres = project.resolve(".daybreak/postgres/data/postmaster.pid");
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Files.readString(output).contains("Status page"));
            assertThat(postgres).exists();
        } finally {
            server.destroy();
            server.waitFor();
        }

        assertThat(postgres).doesNotExist();
        assertThat(setting("SuccessExitStatus")).containsExactly(Integer.toString(server.exitValue()));
        assertThat(setting("KillMode")).containsExactly("mixed");
    }

    @Test
    void onlyAnInvalidProjectKeepsTheServiceDown() throws IOException {
        Archive.writeProject(project, "", "--@schedule=dayly\nSELECT 1;");

        Archive.Result invalid = Archive.run(Archive.daybreak(project, "serve", "--port", "0"));

        assertThat(invalid.output()).contains("did you mean daily?");
        assertThat(setting("RestartPreventExitStatus")).containsExactly(Integer.toString(invalid.exit()));
        assertThat(setting("Restart")).containsExactly("always");
        assertThat(setting("StartLimitIntervalSec")).containsExactly("0");
        assertThat(setting("OOMPolicy")).containsExactly("continue");
    }

    @Test
    void systemdOutwaitsTheSlowestStop() throws IOException {
        // The dispatcher's last round may take as long as a lease.
        Duration slowest = Pace.DEFAULT
                .drain()
                .plus(Pace.DEFAULT.lease())
                .plus(Timeouts.DEFAULT.grace())
                .plus(StateDatabase.LONGEST_STOP)
                .plus(SHORT_WAITS);

        assertThat(Duration.ofSeconds(Long.parseLong(setting("TimeoutStopSec").get(0))))
                .isGreaterThan(slowest);
    }

    @Test
    void theDatabaseAndTheMountsOutlastIt() throws IOException {
        List<String> command = setting("ExecStart");

        assertThat(setting("After")).contains("postgresql.service", "remote-fs.target");
        assertThat(setting("RequiresMountsFor"))
                .contains(command.get(0).replace("/bin/daybreak", ""), command.get(command.indexOf("-C") + 1));
    }

    private static List<String> setting(String name) throws IOException {
        return Files.readAllLines(Archive.HOME.resolve("etc/daybreak.service")).stream()
                .filter(line -> line.startsWith(name + "="))
                .flatMap(line -> Stream.of(line.substring(name.length() + 1).split(" ")))
                .toList();
    }
}
