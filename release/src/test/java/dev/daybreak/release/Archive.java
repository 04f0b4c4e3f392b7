package dev.daybreak.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** The release archive, unpacked and prepared once, outside the checkout and where any user can read it. */
final class Archive {
    static final Path HOME = Disk.unchecked(Archive::unpack);

    record Result(int exit, String output) {}

    private Archive() {}

    private static Path unpack() throws IOException {
        Path home = Files.createTempDirectory("daybreak-release");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.delete(home)));
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxr-xr-x"));
        String archive = "../scheduler/app/target/daybreak.tar.gz";
        assertThat(run(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString())))
                .isEqualTo(new Result(0, ""));
        assertThat(run(new ProcessBuilder(home.resolve("bin/daybreak-prepare").toString())))
                .isEqualTo(new Result(0, ""));
        return home;
    }

    static ProcessBuilder daybreak(Path project, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(HOME.resolve("bin/daybreak").toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(project.toFile());
    }

    /** Writes a project whose one task is {@code t}. */
    static void writeProject(Path project, String settings, String script) throws IOException {
        Files.writeString(project.resolve("daybreak.yml"), "project: shop\ntimezone: UTC\n" + settings);
        Files.writeString(Files.createDirectory(project.resolve("tasks")).resolve("t.sql"), script);
    }

    static Result run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.onExit().join().exitValue(), output);
    }
}
