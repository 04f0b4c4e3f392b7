package dev.daybreak.engine.spark;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.FailureSite;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/**
 * Translates Spark's errors into Daybreak's, telling a bad value or statement from a failure of the server. It drops
 * the parts of a message about Spark's settings and the generated SQL, which the user did not write.
 */
final class SparkErrors {
    private static final int LONGEST_MESSAGE = 600;
    private static final Pattern CONDITION = Pattern.compile("^\\s*\\[[A-Z_.\\d]+] ");
    private static final Pattern NOISE = Pattern.compile(
            "\\s+(Use [`']?try_|If necessary set|To return NULL instead|Correct the value as per|SQLSTATE: |== SQL|JVM stacktrace|at \\w+\\.).*",
            Pattern.DOTALL);

    /** SQL's classes of cardinality violations, data exceptions and raised errors. */
    private static final Pattern BAD_VALUE = Pattern.compile("2[12]...|P0001");

    /** Its classes of bad and of unsupported statements, less missing permissions and missing files. */
    private static final Pattern BAD_STATEMENT = Pattern.compile("(?!42501|42K03)(42|0A)...");

    private SparkErrors() {}

    static DaybreakException translate(Exception error, Server server) {
        List<Throwable> chain = Throwables.getCausalChain(error);
        for (Throwable cause : chain) {
            if (cause instanceof DaybreakException own) {
                return own;
            }
            String state = cause instanceof SparkThrowable spark ? Strings.nullToEmpty(spark.getSqlState()) : "";
            if (BAD_VALUE.matcher(state).matches()) {
                return FailureSite.badValue(plain(cause), error);
            }
            if (BAD_STATEMENT.matcher(state).matches() || (cause instanceof AnalysisException && state.isEmpty())) {
                return new DaybreakException(
                        ErrorCode.UNSUPPORTED, "Spark cannot run this statement: " + plain(cause), error);
            }
        }
        String all = String.valueOf(error.getMessage());
        if (all.contains("INVALID_HANDLE") || all.contains("server side session ID")) {
            return server.failure("has restarted, or has dropped this session", error);
        }
        if (all.contains("FAILED_READ_FILE.FILE_NOT_EXIST")) {
            return server.failure(
                    "has a worker that cannot see the warehouse; mount it at the same path on all", error);
        }
        if (all.contains("UNAVAILABLE")) {
            return server.failure("cannot be reached, or the connection broke; is the server running?", error);
        }
        return server.failure("failed: " + plain(Throwables.getRootCause(error)), error);
    }

    private static String plain(Throwable error) {
        String text = NOISE.matcher(
                        CONDITION.matcher(String.valueOf(error.getMessage())).replaceFirst(""))
                .replaceFirst("");
        return Ascii.truncate(text.strip().replaceAll("\\s*\\R\\s*", "; "), LONGEST_MESSAGE, "...");
    }
}
