package dev.daybreak.scheduler.attempt;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import java.nio.file.Path;

/**
 * Starts a copy of a script as if it were the original, so that the script finds the files beside it and errors name
 * the user's file. The copy is deleted as soon as it has been read.
 */
final class ScriptCommand {
    private static final String BASH =
            "export -n BASH_SOURCE; daybreak_text=$(cat \"$1\" && rm \"$1\") || exit; shift; %seval \"$daybreak_text\"";

    private static final String PYTHON = """
            def _load():
                import os, sys
                original, copy = sys.argv[1:]
                with open(copy, encoding="utf-8") as file:
                    text = file.read()
                os.remove(copy)
                sys.argv = [original]
                sys.path[:1] = [os.path.dirname(original), os.getcwd()]
                globals()["__file__"] = original
                return compile(text, original, "exec")
            exec(_load())
            """;

    private ScriptCommand() {}

    static ProcessBuilder command(ProjectConfig config, Task task, Path copy) {
        String original = config.directory().resolve(task.path()).toString();
        if (task.kind() == Task.Kind.PYTHON) {
            var python = new ProcessBuilder(config.python(), "-u", "-c", PYTHON, original, copy.toString());
            python.environment().put("PYTHONIOENCODING", "utf-8");
            // Compiled modules would litter the tasks' folder.
            python.environment().put("PYTHONDONTWRITEBYTECODE", "1");
            return python;
        }
        String options = task.shellOptions().isEmpty() ? "" : "set -" + task.shellOptions() + "; ";
        return new ProcessBuilder(
                "env", "BASH_SOURCE=" + original, "bash", "-c", BASH.formatted(options), original, copy.toString());
    }
}
