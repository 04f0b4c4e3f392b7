package dev.daybreak.app.cli.quality;

import com.google.common.base.Ascii;
import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.dqc.profile.ColumnStatistics;
import dev.daybreak.dqc.profile.DayProfile;
import dev.daybreak.dqc.profile.Proposal;
import dev.daybreak.dqc.profile.TableProfile;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.text.Wording;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** A profile for people: the latest day's columns, then annotations that can be pasted into a script. */
final class ProfileText {
    private static final int LONGEST_VALUE = 30;
    private static final int REMARK_COLUMN = 50;

    private ProfileText() {}

    static void print(TableProfile profile, PrintWriter out) {
        DayProfile latest = profile.latest();
        out.println(profile.table()
                + latest.date().map(date -> " " + Bizdates.format(date)).orElse("") + ": "
                + Wording.count(latest.rows(), "row") + ", " + Wording.count(latest.bytes(), "byte"));
        if (profile.days().size() > 1) {
            out.println(history(profile.days()));
        }
        out.println();
        columns(latest).printTo(out);
        out.println();
        out.println(profile.proposals().isEmpty() ? "No rows to propose checks from." : "Proposed checks:");
        for (Proposal proposal : profile.proposals()) {
            String annotation = "--@check=" + profile.table() + ": " + proposal.rule();
            out.println(annotation + " ".repeat(Math.max(2, REMARK_COLUMN - annotation.length())) + "-- "
                    + proposal.reason());
        }
    }

    private static String history(List<DayProfile> days) {
        LongSummaryStatistics rows = days.stream().mapToLong(DayProfile::rows).summaryStatistics();
        return String.format(
                Locale.ROOT,
                "%d days since %s: %,d to %,d rows a day",
                days.size(),
                Bizdates.format(days.get(0).date().orElseThrow()),
                rows.getMin(),
                rows.getMax());
    }

    private static TextTable columns(DayProfile day) {
        var table = new TextTable("COLUMN", "TYPE", "NULLS", "DISTINCT", "MIN", "MAX", "MEAN");
        for (ColumnStatistics column : day.columns()) {
            BigDecimal mean = column.mean();
            table.add(
                    column.column().name(),
                    column.column().type(),
                    column.nulls(),
                    cell(column.distinct()),
                    cell(column.min()),
                    cell(column.max()),
                    mean == null ? "" : dev.daybreak.dqc.judge.MetricWording.number(mean));
        }
        return table;
    }

    private static String cell(@Nullable Object value) {
        return value == null ? "" : Ascii.truncate(Cells.text(value), LONGEST_VALUE, "…");
    }
}
