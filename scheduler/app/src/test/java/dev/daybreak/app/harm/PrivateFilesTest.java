package dev.daybreak.app.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFilesTest {
    private Cli cli;
    private Path home;

    @BeforeEach
    void fillAWarehouse(@TempDir Path directory) {
        cli = Shelf.in(directory).cli();
        home = directory.resolve(".daybreak");
        cli.run("run", "sale", "--bizdate", "20221003", "--param", "most=500").exited(1);
    }

    @Test
    void theWarehouseMailsSpillAndBackupsAreTheirOwnersAlone() throws IOException {
        cli.run("backup", "backup").succeeded();

        assertThat(rightsUnder(home)).containsExactly("rw-------", "rwx------");
        assertThat(rightsUnder(home.resolveSibling("backup"))).containsExactly("rw-------", "rwx------");
        assertThat(Disk.list(home.resolve("mail"))).isNotEmpty();
    }

    @Test
    void foldersThatWereLeftOpenAreClosed() throws IOException {
        for (Path folder : List.of(home, home.resolve("warehouse"))) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        }

        cli.rows("SELECT count(*) FROM sale");

        assertThat(List.of(rightsOf(home), rightsOf(home.resolve("warehouse")))).containsOnly("rwx------");
    }

    @Test
    void aGroupSharesWhatIsThereAndWhatComesUntilItIsTakenAway() throws IOException {
        String alone = cli.read("daybreak.yml");
        cli.configure("group: "
                + Files.readAttributes(home, PosixFileAttributes.class).group().getName());

        cli.run("run", "--bizdate", "20221004", "--force", "--param", "most=500")
                .exited(1);
        cli.run("backup", "backup").succeeded();

        assertThat(rightsOf(home)).isEqualTo("rwxr-x---");
        for (String folder : List.of("warehouse", "mail", "../backup")) {
            assertThat(rightsUnder(home.resolve(folder))).as(folder).containsExactly("rw-rw----", "rwxrwx---");
        }
        cli.write("daybreak.yml", alone).rows("SELECT count(*) FROM sale");
        assertThat(List.of(rightsOf(home), rightsOf(home.resolve("warehouse")))).containsOnly("rwx------");
        assertThat(cli.configure("group: no_such_group").run("verify").exited(2).err())
                .contains("the group no_such_group, which this machine lacks");
    }

    private static Set<String> rightsUnder(Path folder) throws IOException {
        Set<String> rights = new TreeSet<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                rights.add(rightsOf(file));
            }
        }
        return rights;
    }

    private static String rightsOf(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
