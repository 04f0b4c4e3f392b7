package dev.daybreak.scheduler.baseline;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.query.RunSpan;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * One baseline on one bizdate.
 *
 * @param riskAt the committed time less the margin
 * @param finish predicted, or actual once the state is finished; empty while the first step of the critical path needs a
 *     person
 * @param unfinished the baseline's own tasks that have yet to finish
 * @param criticalPath the chain of instances that decides the finish, earliest first; never empty
 */
public record BaselineForecast(
        String name,
        LocalDate bizdate,
        Instant committedAt,
        Instant riskAt,
        BaselineState state,
        Optional<Instant> finish,
        List<String> unfinished,
        List<Step> criticalPath) {

    /**
     * An instance on a critical path.
     *
     * @param span actual as far as it has run, and predicted from there; empty if it cannot finish unaided
     * @param usual known only for an unfinished instance whose task has succeeded lately
     */
    public record Step(InstanceView instance, Optional<RunSpan> span, Optional<Duration> usual) {}

    public BaselineForecast {
        unfinished = List.copyOf(unfinished);
        criticalPath = List.copyOf(criticalPath);
    }

    /** Such as {@code morning 20221001}. */
    public String title() {
        return name + " " + Bizdates.format(bizdate);
    }
}
