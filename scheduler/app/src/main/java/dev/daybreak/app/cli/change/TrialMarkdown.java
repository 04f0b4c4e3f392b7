package dev.daybreak.app.cli.change;

import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.trial.TrialReport;
import dev.daybreak.scheduler.trial.TrialReport.Compared;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.scheduler.trial.TrialReport.Tried;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A trial's report for a pull request. Names, messages and values stand only inside code, where they cannot become links,
 * mentions or markup.
 */
record TrialMarkdown(TrialReport report) {
    /** GitHub refuses a comment of over 65,536 characters. Each of the three parts may take this much. */
    private static final int LONGEST_PART = 20_000;

    private static final int LONGEST_REASON = 500;
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    List<String> lines() {
        if (report.tasks().isEmpty()) {
            return List.of("### Daybreak trial", "", TrialText.NOTHING_TO_TRY);
        }
        List<String> lines = new ArrayList<>(List.of("### Daybreak trial: " + new TrialText(report).verdict(), ""));
        lines.addAll(List.of("| Task | State | Reason |", "|---|---|---|"));
        lines.addAll(limited(report.tasks().stream()
                .sorted(Comparator.comparing((Tried task) -> !task.state().isTrouble())
                        .thenComparing(task -> task.state() == State.UNAFFECTED))
                .map(TrialMarkdown::row)));
        if (!report.tables().isEmpty()) {
            lines.addAll(List.of(
                    "",
                    "| Table | Rows before | Rows after | Added | Removed | Changed | Columns |",
                    "|---|--:|--:|--:|--:|--:|---|"));
            lines.addAll(limited(report.tables().stream()
                    .sorted(Comparator.comparing(table -> !table.diff().differs()))
                    .map(TrialMarkdown::row)));
            lines.addAll(limited(report.tables().stream()
                    .filter(table -> table.diff().differs())
                    .map(TrialMarkdown::details)));
        }
        lines.addAll(List.of(
                "",
                "Nothing was published. For a day, `daybreak sql --trial " + report.id() + "` queries the result."));
        return lines;
    }

    private static String row(Tried task) {
        String state = task.state().isTrouble()
                ? "**" + task.state() + "**"
                : task.state().name();
        return cells(
                code(task.key().toString()), state, code(StringUtils.abbreviate(task.reason(), "…", LONGEST_REASON)));
    }

    private static String row(Compared table) {
        TableDiff diff = table.diff();
        return cells(
                code(TrialText.title(table)),
                DiffText.number(diff.rowsBefore()),
                DiffText.number(diff.rowsAfter()),
                DiffText.number(diff.added()),
                DiffText.number(diff.removed()),
                DiffText.number(diff.changed()),
                code(Wording.list(
                        Stream.concat(
                                        diff.columns().stream().map(TableDiff.ColumnChange::name),
                                        diff.differIn().stream())
                                .distinct()
                                .toList(),
                        5)));
    }

    private static String details(Compared table) {
        var text = new DiffText(table.diff());
        String body = Stream.of(
                        Stream.of(TextTable.printable(TrialText.title(table)) + ": " + text.summary()),
                        Stream.of(table.remark()).filter(remark -> !remark.isEmpty()),
                        text.details().stream())
                .flatMap(Function.identity())
                .collect(joining("\n"));
        String fence = backticksAround(body, 3);
        return "\n" + fence + "diff\n" + body + "\n" + fence;
    }

    private static List<String> limited(Stream<String> entries) {
        List<String> all = entries.toList();
        List<String> kept = new ArrayList<>();
        int room = LONGEST_PART;
        for (String entry : all) {
            if (entry.length() < room) {
                kept.add(entry);
                room -= entry.length() + 1;
            }
        }
        if (kept.size() < all.size()) {
            kept.add("\n" + DiffText.number(all.size() - kept.size())
                    + " more are left out; `--format json` has them all.");
        }
        return kept;
    }

    private static String cells(String... cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    /** In a table, a bar would end the cell even inside code, unless it has a backslash of its own. */
    private static String code(String text) {
        String line = TextTable.printable(text).replace("\\|", "\\ |").replace("|", "\\|");
        String ticks = backticksAround(line, 1);
        String space = ticks.length() > 1 ? " " : "";
        return line.isBlank() ? "" : ticks + space + line + space + ticks;
    }

    private static String backticksAround(String text, int fewest) {
        return "`"
                .repeat(BACKTICKS
                        .matcher(text)
                        .results()
                        .mapToInt(run -> run.group().length() + 1)
                        .reduce(fewest, Math::max));
    }
}
