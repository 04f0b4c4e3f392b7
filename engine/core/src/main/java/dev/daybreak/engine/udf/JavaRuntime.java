package dev.daybreak.engine.udf;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.process.Inheritance;
import dev.daybreak.engine.process.JavaCommand;
import dev.daybreak.engine.udf.host.HostMain;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.type.DataType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;

/** Starts the worker processes for users' Java functions, with the same Java installation that runs Daybreak. */
record JavaRuntime(Inheritance inheritance) implements Language {

    static final String HIVE_PACKAGE = "org.apache.hadoop.hive.";

    /**
     * Moves the pipes to the descriptors that {@link HostMain} opens, so that nothing a function prints or reads can
     * disturb them. On Linux the worker takes the sweeper's mark, and the score that has the kernel end it first.
     */
    private static final String LAUNCHER = """
            { ulimit -S -x "$1"; echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null; shift
            trap "" INT
            exec "$@" 3<&0 4>&1 </dev/null >&2
            """;

    /** Libraries from the time of Java 8, which MaxCompute runs, look inside these by reflection. */
    private static final List<String> OPENED = List.of("java.lang", "java.math", "java.text", "java.time", "java.util");

    /** Java's own code, classes and threads take up to this much beside the heap. */
    private static final long OVERHEAD_BYTES = 256L << 20;

    @Override
    public String name() {
        return "Java";
    }

    @Override
    public FunctionError error() {
        return FunctionError.JAVA_ERROR;
    }

    @Override
    public String sampleSignature() {
        return "@Resolve(\"string,bigint->string\")";
    }

    @Override
    public Limits limits(Settings settings, Duration timeout) {
        return Limits.of(settings, timeout, settings.javaMegabytes(), "odps.sql.udf.jvm.memory");
    }

    /** Java bounds its heap, and its direct buffers by as much again. This catches native code and child processes. */
    @Override
    public long mostResidentBytes(Limits limits) {
        return 2 * limits.memory() + OVERHEAD_BYTES;
    }

    @Override
    public Process start(Path workingFolder, String mark, Limits limits) {
        List<String> options = new ArrayList<>(List.of(
                "-Xmx" + limits.memory(),
                "-Duser.timezone=" + TimeZone.getTimeZone(inheritance.zone()).getID(),
                // Otherwise the text of numbers and dates would depend on the machine.
                "-Duser.language=en",
                "-Duser.country=US",
                "-Djava.awt.headless=true"));
        OPENED.forEach(name -> options.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        ProcessBuilder process = JavaCommand.of(
                        List.of("bash", "-c", LAUNCHER, "daybreak-function", mark),
                        options,
                        workingFolder,
                        HostMain.class)
                .directory(workingFolder.toFile());
        inheritance.applyTo(process.environment());
        return Disk.unchecked(process::start);
    }

    @Override
    public String typeName(DataType type) {
        return type == DataType.Primitive.VOID || type == DataType.Primitive.JSON ? "STRING" : type.toString();
    }

    /** The worker leaves those out itself. */
    @Override
    public boolean isOwnFrame(String line) {
        return false;
    }

    @Override
    public boolean ranOutOfMemory(String lastWords) {
        return lastWords.contains("\nTerminating due to java.lang.OutOfMemoryError");
    }
}
