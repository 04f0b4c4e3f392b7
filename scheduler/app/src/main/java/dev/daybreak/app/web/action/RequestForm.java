package dev.daybreak.app.web.action;

import static java.util.stream.Collectors.toCollection;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig.ClockMode;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.project.order.Selection;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.Request.Flag;
import dev.daybreak.sql.format.EnumNames;
import io.javalin.http.BadRequestResponse;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a rerun or a backfill from a form or a JSON body, whose names are those of the command's options. */
record RequestForm(Project project, Parameters given) {
    /** The plan is made inside the server, so a larger one belongs to the {@code backfill} command. */
    private static final int MOST_INSTANCES = 100_000;

    private static final int MOST_PARALLEL = 1_000;
    private static final List<String> OPTIONS = List.of(
            "upstream",
            "downstream",
            "resume",
            "outdated",
            "force",
            "append_again",
            "reload",
            "drop_edits",
            "early",
            "parallel",
            "max_pt",
            "clock",
            "param",
            "dry_run",
            "by",
            "reason");

    Request rerun(Task task, LocalDate bizdate) {
        given.only(Stream.concat(OPTIONS.stream(), Stream.of("at", "times")).toArray(String[]::new));
        DayTimes.Which which = DayTimes.Which.of(given);
        Optional<LocalTime> at = given.time("at").filter(time -> which == DayTimes.Which.ONE);
        if (which == DayTimes.Which.ONE && at.isEmpty()) {
            throw new BadRequestResponse("at is missing");
        }
        // A link names a daily task's one instance by its slot, which is no time that the task runs at.
        boolean wholeDay = task.schedule().onceADayAt().isPresent() && at.equals(Optional.of(InstanceKey.WHOLE_DAY));
        Set<Flag> flags = flags();
        if (which == DayTimes.Which.UNFINISHED) {
            flags.add(Flag.RESUME);
        } else if (which == DayTimes.Which.ALL) {
            flags.remove(Flag.RESUME);
        }
        return request(
                Request.Kind.RUN, List.of(task.name()), DateRange.of(bizdate), wholeDay ? Optional.empty() : at, flags);
    }

    /** @param yesterday the bizdate on which {@code days} ends */
    Request backfill(LocalDate yesterday) {
        given.only(Stream.concat(OPTIONS.stream(), Stream.of("task", "from", "to", "days"))
                .toArray(String[]::new));
        Optional<Integer> days = given.count("days", MOST_INSTANCES);
        if (days.isPresent() && given.text("from").or(() -> given.text("to")).isPresent()) {
            throw new BadRequestResponse("give either days, or both from and to");
        }
        LocalDate from = given.date("from")
                .or(() -> days.map(count -> yesterday.minusDays(count - 1L)))
                .orElseThrow(() -> new BadRequestResponse("from is missing"));
        LocalDate to = given.date("to")
                .or(() -> days.map(count -> yesterday))
                .orElseThrow(() -> new BadRequestResponse("to is missing"));
        if (from.isAfter(to)) {
            throw new BadRequestResponse("from " + Bizdates.format(from) + " is after to " + Bizdates.format(to));
        }
        List<String> tasks = given.lines("task").stream()
                .flatMap(typed ->
                        TaskList.split(typed, name -> project.find(name).isPresent()).stream())
                .toList();
        return request(Request.Kind.BACKFILL, tasks, new DateRange(from, to), Optional.empty(), flags());
    }

    private Set<Flag> flags() {
        return Stream.of(Flag.values())
                .filter(flag -> given.flag(EnumNames.lower(flag)))
                .collect(toCollection(HashSet::new));
    }

    private Request request(
            Request.Kind kind, List<String> tasks, DateRange dates, Optional<LocalTime> at, Set<Flag> flags) {
        LocalDate from = dates.from();
        LocalDate to = dates.to();
        var request = new Request(
                kind,
                tasks,
                from,
                to,
                at,
                flags,
                params(),
                given.choice("max_pt", MaxPt.class),
                given.choice("clock", ClockMode.class),
                given.count("parallel", MOST_PARALLEL).map(OptionalInt::of).orElse(OptionalInt.empty()));
        long perDay = new Selection(tasks, request.has(Flag.UPSTREAM), request.has(Flag.DOWNSTREAM))
                .resolve(project).stream()
                        .mapToLong(task -> project.task(task).occurrences(from).size())
                        .sum();
        if (Math.max(1, perDay) * (ChronoUnit.DAYS.between(from, to) + 1) > MOST_INSTANCES) {
            throw new BadRequestResponse("that is more than " + Wording.count(MOST_INSTANCES, "instance")
                    + "; split the range, or use the backfill command");
        }
        return request;
    }

    private Map<String, String> params() {
        Map<String, String> params = new HashMap<>();
        for (String assignment : given.lines("param")) {
            String[] nameAndValue = assignment.split("=", 2);
            if (nameAndValue.length < 2 || nameAndValue[0].isBlank()) {
                throw new BadRequestResponse("param must be NAME=VALUE, not " + assignment);
            }
            params.put(nameAndValue[0].strip(), nameAndValue[1].strip());
        }
        return params;
    }
}
