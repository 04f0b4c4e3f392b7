package dev.daybreak.project.validate;

import dev.daybreak.project.task.Task;
import dev.daybreak.sql.advice.Advice;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Warns of the first command in a shell script whose exit code nothing looks at. A shell task succeeds if its last
 * command does, so an earlier failure would go unnoticed. The script is read only roughly, and a doubtful case gives no
 * warning.
 */
final class ShellAdvice {
    /** Here-documents, quotations, escaped signs and comments, whose text is no command. */
    private static final Pattern NO_CODE = Pattern.compile(
            "(?<!<)<<-?[ \\t]*['\"\\\\]?(?<end>\\w+)(?s:.*?)\\n[ \\t]*\\k<end>[ \\t]*(?=\\r?\\n|$)|'[^']*+'|\"(?:[^\"\\\\]++|\\\\(?s:.))*+\""
                    + "|\\\\\\r?(?s:.)|(?<![^\\s;])#.*");

    /** A command ends at a semicolon, or at a line's end that does not follow a pipe, {@code &&} or {@code ||}. */
    private static final Pattern COMMAND = Pattern.compile("[^\\s;](?:(?:&&|\\|)\\s*+|[^\\n;])*+(?:;;)?");

    private static final Pattern STOPS_AT_ERRORS =
            Pattern.compile("\\bset\\s+(?:[^\\n;]*\\s)?(?:-[a-zA-Z]*e|-[a-zA-Z]*o\\s+errexit)|\\btrap\\b.*\\bERR\\b");
    private static final Pattern GOES_ON = Pattern.compile("\\bset\\s+\\+(?:[a-zA-Z]*e|o\\s+errexit)");
    private static final Pattern LEADING_WORD = Pattern.compile("^(?:(?:then|else|do|\\{|\\()\\s+)+");
    private static final Pattern CANNOT_FAIL_UNSEEN = Pattern.compile(
            "(?s)(?:(?:if|elif|while|until|for|case|function|then|else|do|done|fi|esac|echo|printf|export|local|readonly|declare"
                    + "|set|unset|shopt|trap|exit|return|exec|true|sleep|umask|shift|break|continue|test)\\b.*|[!:{}()\\[].*"
                    + "|\\w+\\s*\\(\\s*\\).*|\\w+\\+?=(?:\\S*|.*[)`])\\s*|.*\\|\\|.*|.*;;|\\S+\\)\\s*|.*&\\s*)");
    private static final Pattern ENDS_A_BRANCH = Pattern.compile("(?s)(?:else|elif)\\b.*|}\\s*");
    private static final Pattern ONLY_CLOSES = Pattern.compile("(?:fi|esac|[})])\\s*");

    private ShellAdvice() {}

    static Optional<Problem> find(Task task) {
        String text = task.text();
        String code = NO_CODE.matcher(text)
                .replaceAll(part -> (part.group().startsWith("#") ? " " : "_")
                        .repeat(part.group().length()));
        boolean stopsAtErrors = task.shellOptions().contains("e");
        List<MatchResult> commands = COMMAND.matcher(code).results().toList();
        for (int i = 0; i < commands.size(); i++) {
            List<MatchResult> later = commands.subList(i + 1, commands.size());
            String command = LEADING_WORD.matcher(commands.get(i).group()).replaceFirst("");
            stopsAtErrors = STOPS_AT_ERRORS.matcher(command).find()
                    || (stopsAtErrors && !GOES_ON.matcher(command).find());
            if (!stopsAtErrors && !CANNOT_FAIL_UNSEEN.matcher(command).matches() && isFollowedUnchecked(later, text)) {
                return Optional.of(Problem.warning(
                        task.path(),
                        Position.after(text.substring(0, commands.get(i).end() - command.length())),
                        Advice.UNCHECKED_COMMAND,
                        "if this command fails, the script goes on and the task may still succeed;"
                                + " begin with set -euo pipefail, or test its exit code"));
            }
        }
        return Optional.empty();
    }

    private static boolean isFollowedUnchecked(List<MatchResult> later, String text) {
        return later.stream()
                .filter(next -> !ONLY_CLOSES.matcher(next.group()).matches()
                        || next.group().startsWith("}"))
                .findFirst()
                .filter(next -> !ENDS_A_BRANCH.matcher(next.group()).matches())
                .map(next -> text.substring(next.start(), next.end()))
                .filter(next -> !next.contains("$?")
                        && !next.contains("PIPESTATUS")
                        && !next.strip().equals("exit"))
                .isPresent();
    }
}
