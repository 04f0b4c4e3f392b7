package dev.daybreak.dqc.judge;

import dev.daybreak.sql.table.TableName;
import java.util.regex.Pattern;

/**
 * How one rule came out for a table, or for one group of its rows.
 *
 * @param rule as written
 * @param group such as {@code venture=SG}; empty for the whole table
 * @param column the one that the result is about; empty if it is about none, or several
 * @param rows how many rows were checked
 * @param holds whether this result keeps the data from being published
 */
public record CheckResult(
        TableName table,
        String rule,
        String group,
        String column,
        long rows,
        Finding finding,
        boolean holds,
        Sample sample,
        Explanation explanation) {

    private static final Pattern DRIFT = Pattern.compile("drift\\b", Pattern.CASE_INSENSITIVE);

    /** A verdict alone, before anything has been looked up to illustrate it. */
    public CheckResult(TableName table, String rule, String group, long rows, Finding finding, boolean holds) {
        this(table, rule, group, "", rows, finding, holds, Sample.NONE, Explanation.NONE);
    }

    public Verdict verdict() {
        return finding.verdict();
    }

    public CheckResult withSample(Sample offenders) {
        return new CheckResult(table, rule, group, column, rows, finding, holds, offenders, explanation);
    }

    public CheckResult about(String name) {
        return new CheckResult(table, rule, group, name, rows, finding, holds, sample, explanation);
    }

    public CheckResult explainedBy(Explanation found) {
        return new CheckResult(table, rule, group, column, rows, finding, holds, sample, found);
    }

    public boolean isDrift() {
        return DRIFT.matcher(rule).lookingAt();
    }

    /** Whether the data breaks the rule, as opposed to keeping it or not being judged. */
    public boolean isBroken() {
        return verdict() == Verdict.WARN || verdict() == Verdict.BLOCK;
    }

    /** The finding, after the group's name if it has one. */
    public String groupAndMessage() {
        return (group.isEmpty() ? "" : group + ": ") + finding.message();
    }

    /** One line that stands on its own: the table, the rule, the group, the value and the reference. */
    public String summary() {
        return summary(table.toString(), rule, group, finding.message());
    }

    public static String summary(String table, String rule, String group, String message) {
        return table + ": " + rule + (group.isEmpty() ? "" : " [" + group + "]") + ": " + message;
    }
}
