package dev.daybreak.app.cli.importing.convert;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.daybreak.app.cli.importing.export.NodeParameters;
import dev.daybreak.app.cli.importing.report.NotImportable;
import dev.daybreak.project.task.Task;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Wraps imported shell or Python code so that its variables work as they did on DataWorks, which writes their values
 * into the code's text before the interpreter sees it, whatever quotes stand around them. The wrapper holds the code as
 * a string, replaces the variables in it, and runs the result. A value with a character that could end a string or
 * start a command is refused, so that no value becomes code.
 *
 * @param names the variables that the code has as <code>${name}</code>
 */
record Substitution(List<String> names) {
    static final Substitution NONE = new Substitution(List.of());

    private static final List<String> SYSTEM = List.of("bdp.system.bizdate", "bdp.system.cyctime");
    private static final CharMatcher CODE_SIGNS = CharMatcher.anyOf("'\"`$\\;&|<>(){}\r\n");

    private static final String SHELL = """
            # As on DataWorks, the variables are replaced in the text of this code before it runs.
            IFS= read -r -d '' dw_code <<'%2$s' || true
            %1$s%2$s
            for dw_name in %3$s; do
              dw_value=$(printenv "${dw_name//./_}") || { echo "$dw_name has no value" >&2; exit 1; }
              case $dw_value in *[\\'\\"\\`\\$\\\\\\;\\&\\|\\<\\>\\(\\)\\{\\}$'\\r\\n']*)
                echo "the value of $dw_name could be read as code" >&2; exit 1
              esac
              dw_mark='${'$dw_name'}'
              dw_code=${dw_code//"$dw_mark"/$dw_value}
            done
            eval "$dw_code"
            """;

    private static final String PYTHON = """
            # As on DataWorks, the variables are replaced in the text of this code before it runs.
            dw_code = '''\\
            %s'''
            import os
            for dw_name in [%s]:
                dw_value = os.environ[dw_name.replace(".", "_")]
                if set(dw_value) & set("'\\"`$\\\\;&|<>(){}\\r\\n"):
                    raise SystemExit("the value of " + dw_name + " could be read as code")
                dw_code = dw_code.replace("${" + dw_name + "}", dw_value)
            exec(compile(dw_code, "<dw_code>", "exec"))
            """;

    /**
     * Throws {@link NotImportable} if the code would not surely get what it got on DataWorks.
     *
     * @param samples what each of the task's parameters comes to on some day
     */
    static Substitution of(TaskDraft task, Map<String, String> samples) {
        List<String> names = Stream.concat(SYSTEM.stream(), samples.keySet().stream())
                .distinct()
                .filter(name -> task.code().contains("${" + name + "}"))
                .toList();
        for (String name : names) {
            if (!name.matches("[\\w.]+") || CODE_SIGNS.matchesAnyOf(samples.getOrDefault(name, ""))) {
                throw new NotImportable(
                        "its parameter " + name + " has a name or a value that cannot be written into its code safely");
            }
            if (task.kind() == Task.Kind.SHELL && setsOtherwise(task, name)) {
                throw new NotImportable(name
                        + " is both its parameter and a variable that its code sets, and the code could mean either");
            }
        }
        return new Substitution(names);
    }

    /** @param code ends with a line break */
    String around(Task.Kind kind, String code) {
        if (names.isEmpty()) {
            return code;
        }
        if (kind == Task.Kind.PYTHON) {
            return PYTHON.formatted(
                    code.replace("\\", "\\\\").replace("'''", "\\'\\'\\'"),
                    names.stream().map(ConfigDraft::quoted).collect(joining(", ")));
        }
        String end = "END_OF_CODE";
        for (int number = 2; code.contains(end); number++) {
            end = "END_OF_CODE_" + number;
        }
        return SHELL.formatted(code, end, String.join(" ", names));
    }

    /** Setting a variable to the parameter itself, or to the argument that has its value, changes nothing. */
    private static boolean setsOtherwise(TaskDraft task, String name) {
        NodeParameters given = task.node().parameters();
        String sameValue = IntStream.range(0, given.positional().size())
                .filter(i -> given.positional().get(i).equals(given.named().get(name)))
                .mapToObj(i -> "|" + (i + 1))
                .collect(joining());
        return Pattern.compile(
                        ("(?m)(?:^|[;&|({]|\\b(?:export|local|declare|readonly|let|then|else|do)(?: -\\w+)* )[ \\t]*+"
                                        + "%1$s\\+?=(?![\"']?\\$\\{?(?:%1$s%2$s)}?[\"']?(?![^\\s;)]))"
                                        + "|\\b(?:for|read(?: [\\w-]+){0,20}) +%1$s\\b")
                                .formatted(Pattern.quote(name), sameValue))
                .matcher(task.code())
                .find();
    }
}
