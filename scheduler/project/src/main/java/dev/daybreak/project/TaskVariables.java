package dev.daybreak.project;

import com.google.common.collect.Sets;
import dev.daybreak.engine.process.Inheritance;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.SecretVariables;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Puts a shell or Python task's variables into its environment, as data that cannot decide which code runs.
 *
 * <p>No list can hold every name that some program obeys. So besides the list, a variable that only a request defines
 * replaces nothing, and gets its own name only in a script that mentions that name.
 */
public final class TaskVariables {
    private static final String PREFIX = "DAYBREAK_";

    private static final Pattern STEERING = Pattern.compile(String.join(
            "|",
            // Shells.
            "BASH(_.*|OPTS|PID)?|ENV|SHELL|SHELLOPTS|SHLVL|IFS|PS[0-4]|PROMPT_COMMAND|POSIXLY_CORRECT|POSIX_PEDANTIC",
            "PATH|CDPATH|FPATH|ZDOTDIR|HOME|PWD|OLDPWD|GLOBIGNORE|GLOBSORT|EXECIGNORE|FUNCNEST|TMOUT|OPTIND|OPTERR|_",
            // The loader and the C library.
            "(LD|DYLD|GLIBC|MALLOC|LC)_.*|GCONV_PATH|GETCONF_DIR|LOCPATH|NLSPATH|LANG|LANGUAGE|TZ|TZDIR|TMPDIR",
            "HOSTALIASES|LOCALDOMAIN|RES_OPTIONS|RESOLV_HOST_CONF",
            // Python, what chooses it, and what it loads.
            "_?PYTHON.*|__PYVENV_LAUNCHER__|VIRTUAL_ENV|PYENV_.*|OPENSSL_(CONF.*|ENGINES|MODULES)",
            PREFIX + ".*"));

    /** Daybreak's launcher obeys the first two, and a task may well run it. */
    private static final Set<String> OWN =
            Set.of(PREFIX + "OPTS", PREFIX + "PROGRAM", PREFIX + "TASK", PREFIX + "ATTEMPT");

    private final ProjectConfig config;
    private final BoundTask bound;
    private final Task task;
    private final Consumer<String> log;
    private final List<Problem> misreadings = new ArrayList<>();

    private TaskVariables(ProjectConfig config, BoundTask bound, Consumer<String> log) {
        this.config = config;
        this.bound = bound;
        this.task = bound.task();
        this.log = log;
    }

    /**
     * Turns a copy of Daybreak's environment into the task's.
     *
     * @return an error for each variable that the script reads by a name under which it would get another value, and a
     *     warning for each secret that it reads without asking
     */
    public static List<Problem> prepare(
            Map<String, String> environment, ProjectConfig config, BoundTask bound, Consumer<String> log) {
        Inheritance inheritance = inheritanceOf(bound.task(), config);
        inheritance.applyTo(environment);
        var variables = new TaskVariables(config, bound, log);
        variables.addTo(environment, inheritance.withheld());
        inheritance.withheld().stream()
                .filter(name -> !environment.containsKey(name))
                .forEach(variables::warnIfRead);
        return variables.misreadings;
    }

    /** A host or a user grants nothing, so a script gets one by naming it, and does not go on with an empty value. */
    public static Inheritance inheritanceOf(Task task, ProjectConfig config) {
        SecretVariables secrets = config.secretVariables();
        Set<String> asked = new HashSet<>(task.options().env());
        Sets.difference(secrets.names(), secrets.granting()).stream()
                .filter(task::mentions)
                .forEach(asked::add);
        return config.inheritance(asked);
    }

    private void warnIfRead(String secret) {
        task.reading(secret)
                .ifPresent(place -> misreadings.add(Problem.warning(
                        task.path(), place, ErrorCode.UNDEFINED_VARIABLE, Inheritance.advice(List.of(secret)))));
    }

    private void addTo(Map<String, String> environment, Set<String> withheld) {
        Map<String, String> values = bound.variables();
        Set<String> secret = bound.variablesHolding(withheld);
        List<String> passed = values.keySet().stream()
                .filter(name -> !secret.contains(name) || isAskedFor(name))
                .toList();
        passed.stream().filter(this::isDeclared).forEach(name -> add(name, values, environment, Set.of()));
        Set<String> taken = new HashSet<>(environment.keySet());
        taken.addAll(withheld);
        passed.stream().filter(name -> !isDeclared(name)).forEach(name -> add(name, values, environment, taken));
    }

    private void add(String name, Map<String, String> values, Map<String, String> environment, Set<String> taken) {
        String value = values.getOrDefault(name, "");
        String bare = bare(name);
        String prefixed = prefixed(name);
        Optional<String> notBare = objection(name, taken);
        if (notBare.isEmpty()) {
            environment.put(bare, value);
        }
        boolean prefixIsFree = !OWN.contains(prefixed) && !taken.contains(prefixed);
        if (prefixIsFree) {
            environment.put(prefixed, value);
        } else {
            log.accept("the variable " + name + " is not passed as " + prefixed + ", since that name is in use");
        }
        notBare.ifPresent(reason -> {
            String notice = "the variable " + name + " is not passed as " + bare + ", since " + reason
                    + (prefixIsFree ? "; it is in " + prefixed : "");
            log.accept(notice);
            if (!(prefixIsFree && task.mentions(prefixed)) && !value.equals(environment.get(bare))) {
                task.reading(bare).ifPresent(place -> misreadings.add(misreading(place, notice)));
            }
        });
    }

    private Problem misreading(Position place, String notice) {
        return Problem.error(
                task.path(), place, ErrorCode.UNDEFINED_VARIABLE, "the script would read another value: " + notice);
    }

    /** Why a variable may not have its own name in the environment. */
    private Optional<String> objection(String name, Set<String> taken) {
        String bare = bare(name);
        if (STEERING.matcher(bare).matches()) {
            return Optional.of("that name steers a shell, the loader, Python or Daybreak");
        }
        if (taken.contains(bare)) {
            return Optional.of("that name is in use and neither params nor @param declares it");
        }
        return isDeclared(name) || task.mentions(bare)
                ? Optional.empty()
                : Optional.of("the project does not declare it and the script does not mention it");
    }

    private boolean isDeclared(String name) {
        return Variables.isBuiltIn(name) || config.params().containsKey(name) || isTheTasksOwn(name);
    }

    private boolean isAskedFor(String name) {
        return isTheTasksOwn(name) || task.mentions(bare(name)) || task.mentions(prefixed(name));
    }

    private boolean isTheTasksOwn(String name) {
        return task.options().params().containsKey(name);
    }

    private static String bare(String name) {
        return name.replaceAll("\\W", "_");
    }

    private static String prefixed(String name) {
        return PREFIX + bare(name).toUpperCase(Locale.ROOT);
    }
}
