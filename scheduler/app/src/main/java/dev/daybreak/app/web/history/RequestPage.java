package dev.daybreak.app.web.history;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.request.Coverage;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestView;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** One run or backfill: what was asked for, and how far it has come. */
public record RequestPage(RequestRow row, Coverage coverage, Paging<Day> days) {
    private static final int DAYS_A_PAGE = 62;
    private static final int MOST_LISTED = 50;
    private static final int RANGES_SHOWN = 3;

    public record Day(LocalDate bizdate, Progress progress) {
        boolean isDone() {
            return progress.succeeded() + progress.kept() + progress.skipped() == progress.total();
        }
    }

    static RequestPage of(Backend backend, Context ctx) {
        RequestView request = new Lookup(backend, ctx).request();
        Coverage coverage = backend.coverage().of(request, MOST_LISTED);
        return new RequestPage(
                new RequestRow(request), coverage, Paging.of(days(coverage).toList(), DAYS_A_PAGE, Parameters.of(ctx)));
    }

    /** Such as {@code It has finished 4 of 10 dates, but not 20221005 to 20221010.} */
    public String verdict() {
        List<Day> asked = days(coverage).filter(day -> !isReplay(day)).toList();
        long replaysLeft =
                days(coverage).filter(day -> isReplay(day) && !day.isDone()).count();
        List<LocalDate> undone =
                asked.stream().filter(day -> !day.isDone()).map(Day::bizdate).toList();
        int done = asked.size() - undone.size();
        return "It has finished " + Text.number(done) + " of " + Wording.count(asked.size(), "date")
                + (undone.isEmpty() || done == 0 ? "." : ", but not " + inRanges(undone) + ".")
                + (replaysLeft == 0 ? "" : " It has yet to replay " + Wording.count(replaysLeft, "later date") + ".");
    }

    /** Such as {@code 20221001, 20221005 to 20221010}. */
    public static String inRanges(List<LocalDate> dates) {
        RangeSet<LocalDate> ranges = TreeRangeSet.create();
        dates.forEach(date -> ranges.add(Range.closedOpen(date, date.plusDays(1))));
        return Wording.list(
                ranges.asRanges().stream()
                        .map(range -> new DateRange(
                                range.lowerEndpoint(), range.upperEndpoint().minusDays(1)))
                        .toList(),
                RANGES_SHOWN);
    }

    /** Whether a date was not asked for, and runs only because it builds on those that were. */
    public boolean isReplay(Day day) {
        Request request = row.view().request();
        return request.only().isEmpty()
                ? day.bizdate().isAfter(request.to())
                : request.only().stream().noneMatch(key -> key.bizdate().equals(day.bizdate()));
    }

    /** How many of the instances that it has not reached still hold what they published before. */
    public int old() {
        return coverage.unreached().stream().mapToInt(Coverage.Unreached::old).sum();
    }

    public List<Coverage.Unreached> unreachedShown() {
        return coverage.unreached().stream().limit(MOST_LISTED).toList();
    }

    public Mark mark(Day day) {
        Status status = row.tally(day.progress()).mostUrgent().orElse(Status.SKIPPED);
        if (status == Status.HELD_UP
                && day.progress().finished() > day.progress().skipped()) {
            return Mark.of(status).called("Partly done");
        }
        return Mark.of(status).called(Text.sentence(row.words().getOrDefault(status, Text.label(status))));
    }

    public static Mark mark(Coverage.Trouble trouble) {
        return switch (trouble.kind()) {
            case FAILED -> Mark.of(Status.FAILED);
            case BLOCKED -> Mark.of(Status.BLOCKED);
            case REFUSED -> Mark.of(Status.FAILED).called("Refused");
        };
    }

    private static Stream<Day> days(Coverage coverage) {
        return coverage.byDate().entrySet().stream().map(day -> new Day(day.getKey(), day.getValue()));
    }
}
