package dev.daybreak.app.web.query;

import dev.daybreak.app.web.page.Mark;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.audit.QueryEntry;
import dev.daybreak.scheduler.overview.Status;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** An entry of the record of queries, as its page words it. */
public record QueryRow(QueryEntry entry) {
    private static final int LONGEST_SQL = 4_000;

    public Mark mark() {
        return entry.ending()
                .map(ending -> switch (ending.outcome()) {
                    case ANSWERED -> Mark.of(Status.SUCCEEDED).called("Answered");
                    case FAILED -> Mark.of(Status.FAILED);
                    case CANCELLED -> Mark.of(Status.SKIPPED).called("Cancelled");
                })
                .orElse(Mark.of(Status.RUNNING).called("Begun"));
    }

    /** Such as {@code 1,200 rows as CSV in 1.2 s, for 20221001}. */
    public String summary() {
        String date = entry.asked()
                .bizdate()
                .map(day -> ", for " + Bizdates.format(day))
                .orElse("");
        return entry.ending()
                .map(ending -> rows(ending)
                        + Wording.duration(ending.elapsed())
                        + date
                        + (ending.detail().isEmpty() ? "" : ": " + ending.detail()))
                .orElse("Still running, unless its server has died");
    }

    public String sql() {
        return StringUtils.abbreviate(entry.asked().sql().strip(), "… (the API has all of it)", LONGEST_SQL);
    }

    private String rows(QueryEntry.Ending ending) {
        String format = entry.asked().format();
        String as = format.equals("json") ? "" : " as " + format.toUpperCase(Locale.ROOT);
        return ending.rows()
                .map(rows -> Wording.count(rows, "row") + as + " in ")
                .orElse("After ");
    }
}
