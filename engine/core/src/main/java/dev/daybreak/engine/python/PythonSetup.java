package dev.daybreak.engine.python;

import java.util.Set;
import java.util.function.Consumer;

/**
 * How an attempt runs Python functions.
 *
 * @param command the interpreter: a name on the PATH, or a path
 * @param withheld the environment variables that functions do not inherit
 * @param log is told each line that a function prints, on another thread
 */
public record PythonSetup(String command, Set<String> withheld, Consumer<String> log) {

    public static final PythonSetup DEFAULT = new PythonSetup("python3", Set.of(), line -> {});
}
