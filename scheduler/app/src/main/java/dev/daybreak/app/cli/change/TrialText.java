package dev.daybreak.app.cli.change;

import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.trial.TrialReport;
import dev.daybreak.scheduler.trial.TrialReport.Compared;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.sql.format.EnumNames;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** A trial's report for a terminal. */
record TrialText(TrialReport report) {
    static final String NOTHING_TO_TRY = "No task has changed. Name tasks, or give --all, to try them all the same.";

    void printTo(PrintWriter out) {
        if (report.tasks().isEmpty()) {
            out.println(NOTHING_TO_TRY);
            return;
        }
        TextTable tasks = new TextTable("TASK", "STATE", "REASON");
        report.tasks().forEach(task -> tasks.add(task.key(), task.state(), task.reason()));
        tasks.printTo(out);
        for (Compared table : report.tables()) {
            var text = new DiffText(table.diff());
            out.println();
            out.println(TextTable.printable(title(table)) + ": " + text.summary());
            if (!table.remark().isEmpty()) {
                out.println("  (" + table.remark() + ")");
            }
            text.details().forEach(line -> out.println("  " + line));
        }
        out.println();
        out.println("Trial " + report.id() + ": " + verdict() + ". Nothing was published.");
    }

    /** Such as {@code 3 tables differ, 3 succeeded, 1 blocked}. */
    String verdict() {
        long differing = report.tables().stream()
                .filter(table -> table.diff().differs())
                .map(Compared::table)
                .distinct()
                .count();
        List<String> parts = new ArrayList<>();
        if (!report.tables().isEmpty()) {
            parts.add(
                    differing == 0
                            ? "no table differs"
                            : Wording.count(differing, "table") + (differing == 1 ? " differs" : " differ"));
        }
        for (State state : State.values()) {
            long count = report.tasks().stream()
                    .filter(task -> task.state() == state)
                    .count();
            if (count > 0) {
                parts.add(DiffText.number(count) + " " + EnumNames.lower(state).replace('_', ' '));
            }
        }
        return String.join(", ", parts);
    }

    /** The table and the date, and the task too if it has another name. */
    static String title(Compared table) {
        String writer = table.writer().toString();
        return table.writer().task().equals(table.table().toString()) ? writer : table.table() + ", by " + writer;
    }
}
