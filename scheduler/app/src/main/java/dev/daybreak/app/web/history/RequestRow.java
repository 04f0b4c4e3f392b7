package dev.daybreak.app.web.history;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import java.util.Map;
import java.util.Optional;

/** A run or a backfill as the pages summarise it. It is shown as a success only if it did all that was asked for. */
public record RequestRow(RequestView view) {

    public String title() {
        Request request = view.request();
        return Text.label(request.kind()) + " of "
                + (request.only().isEmpty() ? "" : Wording.count(request.only().size(), "instance") + " of ")
                + new DateRange(request.from(), request.to())
                + request.at().map(time -> " at " + time).orElse("");
    }

    public Mark mark() {
        Mark ending = switch (view.state()) {
            case ACTIVE -> Mark.of(Status.RUNNING);
            case CANCELLED -> Mark.of(Status.WARNED).called("Stopped");
            case ABANDONED -> Mark.of(Status.FAILED).called("Its process died");
            case HELD_UP -> trouble().orElse(Mark.of(Status.WARNED).called("Held up"));
            case FINISHED ->
                view.succeeded()
                        ? Mark.of(Status.SUCCEEDED).called("Finished")
                        : trouble().orElse(Mark.of(Status.WARNED).called("Incomplete"));
        };
        // Whatever needs a person is then shown by the request that has taken over.
        return view.resumedAs().isPresent() ? Mark.of(Status.SKIPPED).called("Resumed") : ending;
    }

    private Optional<Mark> trouble() {
        if (view.progress().failed() > 0) {
            return Optional.of(Mark.of(Status.FAILED));
        }
        return view.progress().blocked() > 0 ? Optional.of(Mark.of(Status.BLOCKED)) : Optional.empty();
    }

    public Tally tally() {
        return tally(view.progress());
    }

    /** Of the whole request, or of one of its dates. */
    public Tally tally(Progress progress) {
        return new Tally(Map.of(
                Status.SUCCEEDED,
                progress.succeeded() + progress.kept(),
                Status.FAILED,
                progress.failed(),
                Status.BLOCKED,
                progress.blocked(),
                Status.SKIPPED,
                progress.skipped(),
                Status.RUNNING,
                progress.running(),
                isActive() ? Status.WAITING : Status.HELD_UP,
                progress.waiting()));
    }

    /** The words that stand in for those of a tally's statuses. */
    public Map<Status, String> words() {
        return view.state() == RequestState.HELD_UP ? Map.of() : Map.of(Status.HELD_UP, "not reached");
    }

    public boolean isActive() {
        return view.state() == RequestState.ACTIVE;
    }

    /** The command that asks for the same. */
    public String command() {
        return ShellWords.daybreak(view.request().arguments());
    }
}
