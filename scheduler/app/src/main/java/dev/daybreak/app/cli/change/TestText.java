package dev.daybreak.app.cli.change;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.unit.TestResult;
import dev.daybreak.scheduler.unit.TestResult.Status;
import dev.daybreak.sql.format.EnumNames;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The results of tests in words. */
final class TestText {
    private TestText() {}

    static void print(TestResult result, PrintWriter out) {
        out.println("%-7s %s".formatted(result.status(), TextTable.printable(result.name())));
        explanation(result).forEach(line -> out.println("  " + line));
    }

    /** Nothing for a test that has passed. */
    static List<String> explanation(TestResult result) {
        List<String> lines = new ArrayList<>();
        if (result.status() != Status.PASSED) {
            lines.add(TextTable.printable(result.message()));
        }
        result.diffs().forEach((table, diff) -> {
            var text = new DiffText(diff);
            lines.add(table + " (expected → actual): " + text.summary());
            text.details().forEach(line -> lines.add("  " + line));
        });
        return lines;
    }

    static String summary(List<TestResult> results, Duration elapsed) {
        String counts = results.stream()
                .collect(groupingBy(TestResult::status, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + EnumNames.lower(count.getKey()))
                .collect(joining(", "));
        return results.isEmpty()
                ? "There are no tests under tests/. `daybreak test --record TASK` writes one."
                : Wording.count(results.size(), "test") + " in " + Wording.duration(elapsed) + ": " + counts + ".";
    }
}
