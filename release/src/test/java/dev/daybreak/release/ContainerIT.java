package dev.daybreak.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the archive as a container does: under a user id with no passwd entry, and with no home to write in. */
class ContainerIT {
    private static final int ID = 54_321;
    private static final String AS_NAMELESS = "setpriv --reuid=" + ID + " --regid=" + ID + " --clear-groups";

    @Test
    void theEmbeddedDatabaseStartsForAUserWithNoName(@TempDir Path project) throws IOException {
        assumeTrue(
                Archive.run(new ProcessBuilder("sh", "-c", AS_NAMELESS + " true && ! id " + ID))
                                .exit()
                        == 0,
                "needs root, setpriv, and no user with the id " + ID);
        Archive.writeProject(
                project, "warehouse: ~" + project + "/.daybreak/tables", "CREATE TABLE t AS SELECT 1 AS n;");
        Files.setAttribute(project, "unix:uid", ID);
        ProcessBuilder run = Archive.daybreak(project, "run");
        run.command().addAll(0, List.of(AS_NAMELESS.split(" ")));
        run.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME"));
        run.environment().put("HOME", "/");

        Archive.Result result = Archive.run(run);

        assertThat(result.output()).contains("1 succeeded");
        assertThat(result.exit()).isZero();
        assertThat(Files.getAttribute(project.resolve(".daybreak/postgres/data"), "unix:uid"))
                .isEqualTo(ID);
        assertThat(project.resolve(".daybreak/tables")).isNotEmptyDirectory();
        assertThat(project.toFile().list()).containsExactlyInAnyOrder("daybreak.yml", "tasks", ".daybreak");
        assertThat(project.resolve(".daybreak/postgres").toFile().list()).noneMatch(name -> name.startsWith("initdb"));
    }
}
