package dev.daybreak.scheduler.alert;

import com.google.common.base.CharMatcher;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reduces an error or a broken check to a text that stays the same when the same fault recurs, by masking times, counts
 * and generated names. For example, "timed out after 31 s" and "timed out after 45 s" have the same cause. An hourly
 * task that keeps failing thus sends one alert, and the home page can group failures.
 */
public final class Causes {
    private static final Pattern GENERATED_NAME = Pattern.compile(String.join(
            "|",
            "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
            "\\b0x\\p{XDigit}+",
            "(?<!\\p{Alnum})(?=[a-fA-F]*\\d)\\p{XDigit}{6,}(?!\\p{Alnum})",
            "\\b(?=\\p{Alpha}*\\d)\\p{Alnum}{16,}",
            "(?<=/)tmp\\.?\\w{6,}"));

    /** Numbers that name something: an error's code, or the digit in a name such as {@code col2}. */
    private static final String NAMING =
            "\\b(?:code|status|errno|error|sqlstate|signal|http(?:/[\\d.]+)?)[\"' :=]{1,4}\\d{1,5}(?!\\d|[-:/]\\d)"
                    + "|\\bora-\\d+|[a-z]\\d(?![\\d:])";

    private static final String AMOUNT = "[-+]?\\d+(?:[-.,:/ ]\\d+)*+(?: ?(?:ms|s|min|h|am|pm|[kmgt]i?b)\\b)?";
    private static final Pattern NUMBER = Pattern.compile("(" + NAMING + ")|" + AMOUNT, Pattern.CASE_INSENSITIVE);
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

    /** Between tasks, more numbers name something: an address, a port, and any that is part of a name. */
    private static final String NAMING_BETWEEN_TASKS =
            "\\b\\d{1,3}(?:\\.\\d{1,3}){3}(?::\\d+)?|(?<=[a-z_/]|[a-z][-.:]|\\b(?:port|shard) )\\d++(?![-/]\\d)";

    private static final Pattern NUMBER_BETWEEN_TASKS =
            Pattern.compile("(" + NAMING + "|" + NAMING_BETWEEN_TASKS + ")|" + AMOUNT, Pattern.CASE_INSENSITIVE);
    private static final Pattern DATE = Pattern.compile(
            "(?<!\\d)(?:19|20)\\d\\d([-/]?)[01]\\d\\1[0-3]\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?|\\d{2,6})?(?!\\d)");

    private Causes() {}

    /** As {@link #ofMessage}, for comparing different tasks: {@code shard_01} and {@code shard_02} stay apart. */
    public static String withoutAmounts(String message) {
        return DIGITS.matchesNoneOf(message)
                ? message
                : NUMBER_BETWEEN_TASKS
                        .matcher(GENERATED_NAME.matcher(withoutDates(message)).replaceAll("#"))
                        .replaceAll(number -> number.group(1) == null ? "#" : "$1");
    }

    public static String withoutDates(String text) {
        return DATE.matcher(text).replaceAll("#");
    }

    /** The message without its times, counts and generated names. */
    public static List<String> ofMessage(String message) {
        return List.of(steady(message));
    }

    /**
     * Returns the error's code, place and message. A bad value that the message quotes is masked, since it is chance
     * which one a statement meets first.
     */
    public static List<String> ofProblem(Problem problem) {
        String message = problem.code().name().equals(ErrorCode.BAD_VALUE.name())
                ? QUOTED.matcher(problem.message()).replaceAll("#")
                : problem.message();
        return List.of(problem.code().name() + " " + problem.position() + " " + steady(problem.path() + " " + message));
    }

    /**
     * Returns a cause for each broken rule, group and column, whatever the values were. If any check blocks, the
     * warnings are left out.
     */
    public static List<String> ofChecks(QualityReport report) {
        boolean holds = report.holds();
        return report.problems().stream()
                .filter(result -> result.holds() == holds)
                .map(Causes::ofCheck)
                .toList();
    }

    private static String ofCheck(CheckResult result) {
        return String.join(
                "\n",
                steady(result.table().toString()),
                result.rule(),
                steady(result.group()),
                result.column(),
                result.verdict().name());
    }

    private static String steady(String text) {
        return NUMBER.matcher(GENERATED_NAME.matcher(text).replaceAll("00"))
                .replaceAll(number -> number.group(1) == null ? "#" : "$1");
    }
}
