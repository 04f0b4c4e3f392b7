package dev.daybreak.scheduler.vantage;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Request;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The commands that get one instance past a refusal. Each permits one thing, and only to that instance's task. */
record Remedies(InstanceKey key, Optional<Request> request) {
    /** What was asked for, narrowed to this task, with one more flag. */
    Refusal.Remedy with(String purpose, Request.Flag flag) {
        return new Refusal.Remedy(purpose, same().with(flag).arguments());
    }

    Refusal.Remedy again(String purpose, String... options) {
        return new Refusal.Remedy(
                purpose,
                Stream.concat(same().arguments().stream(), Stream.of(options)).toList());
    }

    /** {@code --resume} would keep the very parents that have to run again. */
    Refusal.Remedy upstream(String purpose) {
        return new Refusal.Remedy(
                purpose,
                same().without(Request.Flag.OUTDATED)
                        .without(Request.Flag.RESUME)
                        .with(Request.Flag.UPSTREAM)
                        .arguments());
    }

    Refusal.Remedy backfill(
            String purpose, Collection<String> tasks, LocalDate from, LocalDate to, Request.Flag... flags) {
        Request backfill = Request.backfill(from, to)
                .narrowedTo(
                        List.copyOf(new TreeSet<>(tasks)),
                        request.map(Request::params).orElse(Map.of()));
        for (Request.Flag flag : flags) {
            backfill = backfill.with(flag);
        }
        return new Refusal.Remedy(purpose, backfill.arguments());
    }

    private Request same() {
        return request.map(asked -> asked.only().isEmpty()
                        ? asked.narrowedTo(List.of(key.task()), asked.params()).without(Request.Flag.UPSTREAM)
                        : Request.run(key).computingAs(asked))
                .orElseGet(() -> Request.run(key));
    }
}
