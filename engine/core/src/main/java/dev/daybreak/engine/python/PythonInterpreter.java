package dev.daybreak.engine.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.process.Inheritance;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A project's Python. Nothing is started or written until a function is used.
 *
 * @param command a name on the PATH, or a path
 */
public record PythonInterpreter(String command, Inheritance inheritance) {

    private static final List<String> RUNTIME_FILES = List.of(
            "daybreak/__init__.py",
            "daybreak/answers.py",
            "daybreak/calls.py",
            "daybreak/limits.py",
            "daybreak/resources.py",
            "daybreak/values.py",
            "daybreak/wheels.py",
            "daybreak/worker.py",
            "odps/__init__.py",
            "odps/distcache.py",
            "odps/udf.py");

    Path projectFolder() {
        return inheritance.projectFolder();
    }

    PythonInterpreter in(ZoneId zone) {
        return new PythonInterpreter(command, inheritance.in(zone));
    }

    /** Holds Daybreak's Python modules and unpacked archives, all of which are made again when missing. */
    Path cache() {
        return projectFolder().toAbsolutePath().resolve(".daybreak/python");
    }

    /** Runs one of Daybreak's modules, with the sweeper's mark as its argument. */
    Process start(String module, Path workingFolder, String mark) {
        ProcessBuilder process =
                new ProcessBuilder(command, "-m", "daybreak." + module, mark).directory(workingFolder.toFile());
        inheritance.applyTo(process.environment());
        process.environment()
                .merge("PYTHONPATH", runtime().toString(), (users, ours) -> ours + File.pathSeparator + users);
        process.environment().put("PYTHONUTF8", "1");
        // Otherwise the order of a set would differ from one run to the next.
        process.environment().put("PYTHONHASHSEED", "0");
        try {
            return process.start();
        } catch (IOException missing) {
            throw new DaybreakException(
                    PythonError.PYTHON_ERROR,
                    "cannot start " + command + "; install Python 3, or name it under python in daybreak.yml",
                    missing);
        }
    }

    /** The folder is named by its content and appears whole, so processes and versions can share the cache. */
    private Path runtime() {
        Map<String, String> sources = new LinkedHashMap<>();
        Hasher digest = Hashing.sha256().newHasher();
        for (String file : RUNTIME_FILES) {
            String source = Disk.unchecked(
                    () -> Resources.toString(Resources.getResource(PythonInterpreter.class, file), UTF_8));
            sources.put(file, source);
            digest.putString(source, UTF_8);
        }
        Path runtime = cache().resolve("runtime-" + digest.hash().toString().substring(0, 16));
        return Files.isDirectory(runtime) ? runtime : Disk.unchecked(() -> install(sources, runtime));
    }

    private Path install(Map<String, String> sources, Path runtime) throws IOException {
        Path partial = Files.createTempDirectory(Files.createDirectories(cache()), "partial");
        try {
            for (Map.Entry<String, String> source : sources.entrySet()) {
                Path file = partial.resolve(source.getKey());
                Files.createDirectories(file.getParent());
                Files.writeString(file, source.getValue());
            }
            return Files.move(partial, runtime);
        } catch (IOException failure) {
            Disk.delete(partial);
            if (Files.isDirectory(runtime)) {
                return runtime;
            }
            throw failure;
        }
    }
}
