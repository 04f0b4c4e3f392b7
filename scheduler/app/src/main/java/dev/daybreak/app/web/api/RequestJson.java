package dev.daybreak.app.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** A run or a backfill. {@code arguments} are those of the command that asks for the same. */
public record RequestJson(
        long id,
        Request.Kind kind,
        RequestState state,
        List<String> arguments,
        String requestedBy,
        Instant createdAt,
        Optional<Instant> finishedAt,
        Progress progress,
        boolean resumable,
        Optional<Long> resumes,
        Optional<Long> resumedAs) {

    /** The same, with the progress of each bizdate. */
    public record Detailed(@JsonUnwrapped RequestJson request, List<Day> dates) {
        public record Day(String bizdate, Progress progress) {}

        static Detailed of(RequestView view, SortedMap<LocalDate, Progress> byDate) {
            return new Detailed(
                    RequestJson.of(view),
                    byDate.entrySet().stream()
                            .map(day -> new Day(Bizdates.format(day.getKey()), day.getValue()))
                            .toList());
        }
    }

    public static RequestJson of(RequestView view) {
        return new RequestJson(
                view.id(),
                view.request().kind(),
                view.state(),
                view.request().arguments(),
                view.requestedBy(),
                view.createdAt(),
                view.finishedAt(),
                view.progress(),
                view.isResumable(),
                view.origin(),
                view.resumedAs());
    }
}
