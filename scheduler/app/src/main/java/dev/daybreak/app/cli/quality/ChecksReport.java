package dev.daybreak.app.cli.quality;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.Sample;
import dev.daybreak.scheduler.quality.RecordedCheck;
import java.io.PrintWriter;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Check results for people: a line each, then the explanations of and the rows behind the latest broken rules. */
final class ChecksReport {
    private static final int SAMPLES_SHOWN = 5;
    private static final int EXPLANATIONS_SHOWN = 20;

    private ChecksReport() {}

    static void print(List<RecordedCheck> checks, PrintWriter out) {
        if (checks.isEmpty()) {
            return;
        }
        var table = new TextTable("TASK", "BIZDATE", "TABLE", "VERDICT", "RULE", "FINDING");
        for (RecordedCheck check : checks) {
            CheckResult result = check.result();
            table.add(
                    check.key().task(),
                    new Cycle(check.key().bizdate(), check.key().slot()),
                    result.table(),
                    result.verdict() + (check.approved() ? " (approved)" : ""),
                    result.rule(),
                    result.groupAndMessage());
        }
        table.printTo(out);
        List<RecordedCheck> explained =
                latest(checks, result -> !result.explanation().sentences().isEmpty(), EXPLANATIONS_SHOWN);
        explained.forEach(check -> printExplanation(check, out));
        if (checks.stream()
                        .filter(check ->
                                !check.result().explanation().sentences().isEmpty())
                        .count()
                > explained.size()) {
            out.println();
            out.println("For the other explanations, name a task and a date, or use --format json.");
        }
        List<RecordedCheck> sampled =
                latest(checks, result -> !result.sample().rows().isEmpty(), SAMPLES_SHOWN);
        sampled.forEach(check -> printSample(check, out));
        if (!explained.isEmpty() || !sampled.isEmpty()) {
            out.println();
        }
    }

    /** Such as {@code 12 PASS, 1 WARN}. */
    static String tally(List<RecordedCheck> checks) {
        return checks.stream()
                .collect(groupingBy(check -> check.result().verdict(), TreeMap::new, counting()))
                .entrySet()
                .stream()
                .map(verdict -> verdict.getValue() + " " + verdict.getKey())
                .collect(joining(", "));
    }

    private static List<RecordedCheck> latest(List<RecordedCheck> checks, Predicate<CheckResult> wanted, int count) {
        List<RecordedCheck> all =
                checks.stream().filter(check -> wanted.test(check.result())).toList();
        return all.subList(Math.max(0, all.size() - count), all.size());
    }

    private static void printExplanation(RecordedCheck check, PrintWriter out) {
        out.println();
        out.println("Why " + check.key() + " breaks " + ruleOf(check.result()) + ":");
        check.result().explanation().sentences().forEach(sentence -> out.println("  " + sentence));
    }

    private static String ruleOf(CheckResult result) {
        String part = result.isDrift() ? result.column() : result.group();
        return result.rule() + (part.isEmpty() ? "" : " [" + part + "]");
    }

    private static void printSample(RecordedCheck check, PrintWriter out) {
        CheckResult result = check.result();
        out.println();
        out.println("Rows of " + check.key() + " that break " + ruleOf(result) + ":");
        Sample sample = result.sample();
        var table = new TextTable(sample.columns());
        sample.rows().forEach(table::addRow);
        table.printTo(out);
    }
}
