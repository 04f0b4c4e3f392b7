package dev.daybreak.scheduler.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.TestJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Starts second JVMs, for tests of what processes share and of what survives one being killed. */
public final class TestProcesses {
    private TestProcesses() {}

    public static Process java(Class<?> main, String... arguments) throws IOException {
        return java(Map.of(), main, arguments);
    }

    /** With more environment variables. */
    public static Process java(Map<String, String> environment, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(TestJvm.tuning());
        command.addAll(List.of(
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder java = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        java.environment().putAll(environment);
        return java.start();
    }

    /** The processes that a script has named in lines such as {@code pid 123}. */
    public static List<ProcessHandle> announcedIn(String output) {
        return output.lines()
                .filter(line -> line.matches("pid \\d+"))
                .map(line -> ProcessHandle.of(Long.parseLong(line.substring("pid ".length())))
                        .orElseThrow())
                .toList();
    }

    /** A killed process that nobody has reaped yet is still listed, but has no command. */
    public static boolean isRunning(ProcessHandle process) {
        return process.info().command().isPresent();
    }

    public static void signal(Process process, String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }
}
