package dev.daybreak.benchmarks.harness;

import dev.daybreak.app.Daybreak;
import dev.daybreak.app.Main;
import dev.daybreak.app.cli.Console;
import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a benchmark works with: a scratch folder, its options, and ways to run Daybreak and to print figures.
 *
 * @param scratch an empty folder, removed afterwards
 * @param options the {@code key=value} words of the command line
 */
public record Bench(Path scratch, Map<String, String> options) {

    public int option(String key, int otherwise) {
        return options.containsKey(key) ? Integer.parseInt(options.get(key)) : otherwise;
    }

    /** Writes a file under {@link #scratch}, with its folders. */
    public Path write(String relativePath, String text) throws IOException {
        Path file = scratch.resolve(relativePath);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Copies one of {@code examples/}, without any state that it has. */
    public Path copyExample(String name, Path target) throws IOException {
        Path example = Path.of("examples", name);
        try (Stream<Path> files = Files.walk(example)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(example.resolve(".daybreak"))) {
                    write(target.resolve(example.relativize(file)).toString(), Files.readString(file));
                }
            }
        }
        return target;
    }

    /** Runs a command in this JVM, which is warm the second time. Returns its output; throws unless it exits 0. */
    public String daybreak(Path project, String... args) {
        return daybreak(0, project, args);
    }

    public String daybreak(int expectedExit, Path project, String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        if (execute(project, out, err, args) != expectedExit) {
            throw new IllegalStateException(String.join(" ", args) + " failed:\n" + out + err);
        }
        return out.toString();
    }

    /** Runs a command in this JVM and ignores its exit code, for when a block or a failure is expected. */
    public void anyhow(Path project, String... args) {
        execute(project, new StringWriter(), new StringWriter(), args);
    }

    private static int execute(Path project, StringWriter out, StringWriter err, String... args) {
        var console = new Console(InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), false);
        return new Daybreak(project, console, Clock.systemUTC()).execute(args);
    }

    /** A command as a user starts it, in a process of its own. Its output goes to a file in {@link #scratch}. */
    public ProcessBuilder process(Path project, String... args) {
        String launcher = System.getProperty("daybreak.launcher");
        List<String> command = new ArrayList<>(
                launcher != null
                        ? List.of(launcher)
                        : List.of("java", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(processLog().toFile());
    }

    /** Runs a {@link #process} to its end; throws unless it exits 0. */
    public void launch(Path project, String... args) throws IOException, InterruptedException {
        if (process(project, args).start().waitFor() != 0) {
            throw new IllegalStateException(String.join(" ", args) + " failed:\n" + processOutput());
        }
    }

    /** What the latest {@link #process} printed. */
    public String processOutput() throws IOException {
        return Files.readString(processLog());
    }

    /** The bytes of a file, or of all files in a folder. What vanishes meanwhile counts as empty. */
    public static long size(Path path) {
        return Files.isDirectory(path)
                ? Disk.list(path).stream().mapToLong(Bench::size).sum()
                : path.toFile().length();
    }

    public void report(String what, double figure, String unit) {
        System.out.printf(Locale.ROOT, "  %-58s %,12.2f %s%n", what, figure, unit);
    }

    private Path processLog() {
        return scratch.resolve("process.log");
    }
}
