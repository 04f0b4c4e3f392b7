package dev.daybreak.scheduler.request;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig.ClockMode;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.format.EnumNames;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A run or a backfill as a user asks for it: tasks, dates and options. It is stored as JSON, and {@link #arguments}
 * turns it back into a command line, so that messages can suggest a variant of it.
 *
 * @param tasks names or globs; empty for all but the manual tasks
 * @param params values that win over the project's and the tasks' own variables
 * @param at the one time of day to run; when empty, all
 * @param maxPt when empty, each task's own setting; so too for {@code clock}
 * @param parallel the most instances that run at once; when empty, the project's slots
 * @param only if not empty, exactly the instances to run; the tasks and dates then only describe their range
 */
public record Request(
        Kind kind,
        List<String> tasks,
        LocalDate from,
        LocalDate to,
        Optional<LocalTime> at,
        Set<Flag> flags,
        Map<String, String> params,
        Optional<MaxPt> maxPt,
        Optional<ClockMode> clock,
        OptionalInt parallel,
        List<InstanceKey> only) {

    public enum Kind {
        RUN,
        /** Raises one alert for the whole range. */
        BACKFILL;

        public String command() {
            return EnumNames.lower(this);
        }
    }

    public enum Flag {
        /** Also the ancestors of the named tasks. */
        UPSTREAM,
        /** Also their descendants. */
        DOWNSTREAM,
        /** Only what has not succeeded, is stale, or becomes stale on the way. */
        RESUME,
        /** With {@link #RESUME}, also what an older version of its task computed. */
        OUTDATED,
        /** Even where an input is missing. */
        FORCE,
        /** Even where the rows that an instance added before cannot be taken back. */
        APPEND_AGAIN,
        /** A snapshot may replace that of a past date. */
        RELOAD,
        /** Even where going back to an earlier version of a table loses what was changed there by hand. */
        DROP_EDITS,
        /** Also the times that have not come. */
        EARLY,
        /** Also look for joins that multiply rows, which runs each join a second time. */
        PROFILE
    }

    public Request {
        tasks = List.copyOf(tasks);
        flags = Set.copyOf(flags);
        params = Map.copyOf(params);
        // Stored requests may lack this member.
        only = List.copyOf(requireNonNullElse(only, List.of()));
        if (!only.isEmpty() && (at.isPresent() || flags.contains(Flag.UPSTREAM) || flags.contains(Flag.DOWNSTREAM))) {
            throw new DaybreakException(ErrorCode.USAGE, "--only does not go with --at, --upstream or --downstream");
        }
        if (from.isAfter(to)) {
            throw new DaybreakException(
                    ErrorCode.USAGE, "--from " + Bizdates.format(from) + " is after --to " + Bizdates.format(to));
        }
        if (flags.contains(Flag.OUTDATED) && !flags.contains(Flag.RESUME)) {
            throw new DaybreakException(ErrorCode.USAGE, "--outdated goes with --resume");
        }
        if (parallel.orElse(1) < 1) {
            throw new DaybreakException(ErrorCode.USAGE, "--parallel must be at least 1");
        }
    }

    /** For every instance of the tasks on the dates. */
    public Request(
            Kind kind,
            List<String> tasks,
            LocalDate from,
            LocalDate to,
            Optional<LocalTime> at,
            Set<Flag> flags,
            Map<String, String> params,
            Optional<MaxPt> maxPt,
            Optional<ClockMode> clock,
            OptionalInt parallel) {
        this(kind, tasks, from, to, at, flags, params, maxPt, clock, parallel, List.of());
    }

    /** Runs exactly these instances, and leaves alone any that succeeds by other means before its turn. */
    public static Request rerun(Collection<InstanceKey> instances) {
        return run(Collections.min(instances).bizdate()).with(Flag.RESUME).limitedTo(instances);
    }

    public static Request run(LocalDate bizdate, String... tasks) {
        return of(Kind.RUN, bizdate, bizdate, Optional.empty(), tasks);
    }

    public static Request run(InstanceKey key, Task task) {
        return run(InstanceName.of(key, task));
    }

    public static Request run(InstanceName instance) {
        InstanceKey key = instance.key();
        return of(Kind.RUN, key.bizdate(), key.bizdate(), instance.at(), key.task());
    }

    public static Request backfill(LocalDate from, LocalDate to, String... tasks) {
        return of(Kind.BACKFILL, from, to, Optional.empty(), tasks);
    }

    private static Request of(Kind kind, LocalDate from, LocalDate to, Optional<LocalTime> at, String... tasks) {
        return new Request(
                kind,
                List.of(tasks),
                from,
                to,
                at,
                Set.of(),
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                OptionalInt.empty());
    }

    public Request with(Flag flag) {
        return new Request(
                kind, tasks, from, to, at, Sets.union(flags, Set.of(flag)), params, maxPt, clock, parallel, only);
    }

    public Request without(Flag flag) {
        return new Request(
                kind, tasks, from, to, at, Sets.difference(flags, Set.of(flag)), params, maxPt, clock, parallel, only);
    }

    /** The request that leaves alone what has succeeded, unless that is stale or outdated. */
    public Request forOutdated() {
        return with(Flag.RESUME).with(Flag.OUTDATED);
    }

    public Request narrowedTo(List<String> names, Map<String, String> values) {
        return new Request(kind, names, from, to, at, flags, values, maxPt, clock, parallel);
    }

    /** The same options, for these instances in place of the tasks and dates. */
    public Request limitedTo(Collection<InstanceKey> instances) {
        var keys = new TreeSet<>(instances);
        List<String> names = keys.stream().map(InstanceKey::task).distinct().toList();
        return new Request(
                kind,
                names,
                keys.first().bizdate(),
                keys.last().bizdate(),
                at,
                flags,
                params,
                maxPt,
                clock,
                parallel,
                List.copyOf(keys));
    }

    /** Returns a copy with the other request's variables and modes, which decide what a run computes. */
    public Request computingAs(Request other) {
        return new Request(kind, tasks, from, to, at, flags, other.params, other.maxPt, other.clock, parallel, only);
    }

    public Request withMaxPt(MaxPt mode) {
        return new Request(kind, tasks, from, to, at, flags, params, Optional.of(mode), clock, parallel, only);
    }

    /** Returns a copy with the other request's flags, variables and modes. */
    public Request askedAs(Request other) {
        return new Request(
                kind, tasks, from, to, at, other.flags, other.params, other.maxPt, other.clock, parallel, only);
    }

    public Request withParallel(int most) {
        return new Request(kind, tasks, from, to, at, flags, params, maxPt, clock, OptionalInt.of(most), only);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** The arguments of the command that asks for the same. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>(List.of(kind.command()));
        if (only.isEmpty()) {
            words.addAll(tasks);
            words.addAll(
                    kind == Kind.RUN
                            ? List.of("--bizdate", Bizdates.format(from))
                            : List.of("--from", Bizdates.format(from), "--to", Bizdates.format(to)));
        } else {
            words.add("--only");
            only.forEach(key -> words.add(key.asArgument()));
        }
        at.ifPresent(time -> words.addAll(List.of("--at", time.toString())));
        words.addAll(valueArguments());
        parallel.ifPresent(most -> words.addAll(List.of("--parallel", String.valueOf(most))));
        flags.stream()
                .sorted()
                .forEach(flag -> words.add("--" + EnumNames.lower(flag).replace('_', '-')));
        return words;
    }

    /** Those of the arguments that decide what a run computes. */
    public List<String> valueArguments() {
        List<String> words = new ArrayList<>();
        new TreeMap<>(params).forEach((name, value) -> words.addAll(List.of("--param", name + "=" + value)));
        maxPt.ifPresent(mode -> words.addAll(List.of("--max-pt", EnumNames.lower(mode))));
        clock.ifPresent(mode -> words.addAll(List.of("--clock", EnumNames.lower(mode))));
        return words;
    }
}
