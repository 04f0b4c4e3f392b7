package dev.daybreak.app.web.home;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.baseline.Deadline;
import dev.daybreak.scheduler.instance.OriginRerun;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.triage.Cause;
import dev.daybreak.sql.problem.Problem;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One row of the home page's list of what needs a person: a {@link Cause} with its title, reason and buttons.
 *
 * @param shown the page's date, which decides whether an old failure is listed at all
 */
public record CauseRow(Cause cause, Project project, LocalDate shown) {
    private static final int MOST_NAMED = 2;

    /** What stands before the words of a script. */
    private static final Pattern FRAME = Pattern.compile("^.*? exited with code \\d+: ");

    public Trouble first() {
        return cause.members().get(0);
    }

    public int size() {
        return cause.members().size();
    }

    public Mark mark() {
        return switch (cause.kind()) {
            case FAILED -> Mark.of(Status.FAILED);
            case BLOCKED -> Mark.of(Status.BLOCKED);
            case HOLE -> Mark.of(Status.HELD_UP).called("Missing data");
            case PAUSED -> Mark.PAUSED;
            case AWAITING_INPUT -> Mark.of(Status.WAITING);
        };
    }

    /** {@code orders 20221001}, {@code 3 instances of clicks} or {@code 30 instances of 12 tasks}. */
    public String title() {
        List<String> tasks = cause.tasks();
        if (size() == 1) {
            return first().key().toString();
        }
        return tasks.size() == size()
                ? Wording.count(size(), "task")
                : Wording.count(size(), "instance") + " of "
                        + (tasks.size() == 1 ? tasks.get(0) : Wording.count(tasks.size(), "task"));
    }

    /** The members' dates, where the title does not give them and they are not just the page's. */
    public Optional<String> dates() {
        LocalDate latest = first().key().bizdate();
        LocalDate earliest = cause.members().get(size() - 1).key().bizdate();
        return size() == 1 || (earliest.equals(shown) && latest.equals(shown))
                ? Optional.empty()
                : Optional.of(new DateRange(earliest, latest).toString());
    }

    /** What is wrong. For a group these are the words of its first member. */
    public String reason() {
        if (first() instanceof Trouble.Blocked blocked && !blocked.rules().isEmpty()) {
            int others = blocked.rules().size() - 1;
            return blocked.rules().get(0).summary()
                    + (others == 0 ? "" : "; and " + Wording.count(others, "more check"));
        }
        if (first() instanceof Trouble.Failed failed) {
            // The script's path and the place in it are on the instance's page, and would differ from member to member.
            return failed.problem()
                    .map(Problem::message)
                    .orElseGet(() -> FRAME.matcher(failed.reason()).replaceFirst(""));
        }
        return cause.kind() == Trouble.Kind.PAUSED
                ? Wording.count(cause.tasks().size(), "task") + " paused: " + Wording.list(cause.tasks(), 5)
                : first().reason();
    }

    /** Where the change that broke a rule lies; empty if nothing can be said. */
    public String explanation() {
        return first() instanceof Trouble.Blocked blocked
                ? blocked.rules().stream()
                        .map(broken -> String.join("; ", broken.explanation().sentences()))
                        .filter(words -> !words.isEmpty())
                        .findFirst()
                        .orElse("")
                : "";
    }

    /** The rerun from upstream that can mend the first member, if that is blocked by a change which begins there. */
    Optional<Remedy.Run> rerunFromOrigin() {
        var rerun = new OriginRerun(project, first().key());
        return first() instanceof Trouble.Blocked blocked
                ? blocked.rules().stream()
                        .flatMap(broken -> rerun.from(broken.explanation()).stream())
                        .findFirst()
                : Optional.empty();
    }

    /** Some of the members' tasks, where the title does not name them. */
    public String examples() {
        return cause.tasks().size() == 1 ? "" : ": " + Wording.list(cause.tasks(), MOST_NAMED);
    }

    /** {@code Endangers morning, due 07:00 (in 25 min)}; empty if it endangers no baseline. */
    public String danger(Times times) {
        List<Deadline> deadlines = cause.endangers();
        if (deadlines.isEmpty()) {
            return "";
        }
        Deadline soonest = deadlines.get(0);
        Duration left = Duration.between(times.now().truncatedTo(ChronoUnit.MINUTES), soonest.committedAt());
        String when = left.isZero()
                ? "now"
                : left.isNegative() ? Wording.duration(left.negated()) + " ago" : "in " + Wording.duration(left);
        List<String> later = deadlines.stream().skip(1).map(Deadline::baseline).toList();
        return "Endangers the baseline " + soonest.baseline() + ", due " + times.minute(soonest.committedAt()) + " ("
                + when + ")" + (later.isEmpty() ? "" : ", and " + Wording.list(later, MOST_NAMED));
    }

    public String holdsUp() {
        return cause.holdsUp() == 0 ? "Holds up nothing" : "Holds up " + Wording.count(cause.holdsUp(), "instance");
    }

    public String owners() {
        return Wording.list(
                cause.tasks().stream()
                        .flatMap(task -> project.find(task).stream())
                        .flatMap(task -> task.options().owners().stream())
                        .distinct()
                        .toList(),
                MOST_NAMED);
    }

    public boolean isRemoved(InstanceKey key) {
        return project.lacks(key.task());
    }

    public String link() {
        return size() == 1 ? Links.instance(first().key()) : address("");
    }

    public String address(String action) {
        return Links.with("/causes/" + cause.id() + action, "date", shown);
    }

    /** What can be done about it at once. */
    public List<Button> buttons() {
        return Button.all(this);
    }
}
