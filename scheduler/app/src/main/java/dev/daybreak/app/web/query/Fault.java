package dev.daybreak.app.web.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.SourceText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Why a query got no answer, as the API tells it.
 *
 * @param line from 1, like the column; null, as are the column and the length, if no place in the SQL is at fault
 * @param length how many characters to mark there
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Fault(
        String code,
        String message,
        @Nullable Integer line,
        @Nullable Integer column,
        @Nullable Integer length) {
    /** A problem knows only where it starts. What starts there is a variable, a string, a name with its dots or a sign. */
    private static final Pattern WORD =
            Pattern.compile("\\$\\{[^}]*+}|'[^']*+'|\"[^\"]*+\"|@?(?:[\\p{L}\\p{N}_.]++|`[^`]*+`){1,9}+|.");

    static Fault of(String code, String message) {
        return new Fault(code, message, null, null, null);
    }

    static Fault of(Problem problem, String sql) {
        Position place = problem.position();
        if (!place.isKnown()) {
            return of(problem.code().name(), problem.message());
        }
        String line = SourceText.of("", sql)
                .text()
                .lines()
                .skip(place.line() - 1L)
                .findFirst()
                .orElse("");
        Matcher word = WORD.matcher(line.substring(Math.min(place.column() - 1, line.length())));
        return new Fault(
                problem.code().name(),
                problem.message(),
                place.line(),
                place.column(),
                word.lookingAt() ? word.end() : 0);
    }

    /** For a page, which has no editor to mark the place in. */
    String sentence() {
        return line == null ? message : message + " (line " + line + ", column " + column + ")";
    }
}
