package dev.daybreak.scheduler.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.daybreak.engine.warehouse.Sweeper;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.RunOptions;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.queue.IdentitySteps;
import dev.daybreak.scheduler.queue.WorkSource;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestListener;
import dev.daybreak.scheduler.submission.Submissions;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some days in the life of a random project: scheduled runs, reruns, backfills, bad and mended input, stops, crashes and
 * renames. After each, every instance that stands as a fresh success must have given the daily runs' answer.
 */
final class History {
    private static final int LAST_DAY = 4;
    private static final int EVENTS = 16;

    /** Stands for a source value that was never published, so that no result which needs it can be right. */
    private static final long UNKNOWN = 1_000_000_000;

    private final Site site;
    private final TestClock clock;
    private final Random random;
    private final Runnable beforeEachAttempt;
    private final Pipeline pipeline;
    private final List<String> story = new ArrayList<>();
    private final Set<Integer> spoiled = new TreeSet<>();
    /** For each instance that reads with no lower bound, its parent's times that nobody had asked for when it last ran. */
    private final Map<InstanceKey, List<InstanceKey>> gaps = new HashMap<>();

    private final TaskRunner runner;
    private Project project;
    private ManualServer server;
    private int today;
    private boolean versionsExpired;
    private int attempts;
    private int compared;

    /** The last two parameters are for switching a rule off. */
    History(Site site, TestClock clock, long seed, String annotations, Runnable beforeEachAttempt) {
        this.site = site;
        this.clock = clock;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.beforeEachAttempt = beforeEachAttempt;
        this.pipeline = new Pipeline(site, random, annotations);
        this.runner = site.runner();
        site.configure("start: 20221001");
        story.add("seed " + seed + "\n" + pipeline);
    }

    int attempts() {
        return attempts;
    }

    int compared() {
        return compared;
    }

    void live() throws Exception {
        IntStream.rangeClosed(0, LAST_DAY).forEach(this::deliver);
        startProcess();
        submit(Request.run(Site.DAY), Integer.MAX_VALUE);
        for (int i = 0; i < EVENTS; i++) {
            happen();
            check();
        }
        List.copyOf(spoiled).forEach(this::deliver);
        Request all = Request.backfill(Site.DAY, Site.DAY.plusDays(today));
        submit(versionsExpired ? all : all.with(Request.Flag.RESUME), Integer.MAX_VALUE);
        check();
        // A day that was read while a later date had yet to restate it is still stale, and takes another pass.
        for (int pass = 0; pipeline.restates() && pass < today; pass++) {
            submit(all.with(Request.Flag.RESUME), Integer.MAX_VALUE);
            check();
        }
        assertThat(site.instances())
                .as("after %s", this)
                .filteredOn(instance -> instance.state() != InstanceState.SUCCEEDED || instance.stale())
                .isEmpty();
    }

    private void happen() throws Exception {
        int day = random.nextInt(today + 1);
        int steps = random.nextInt(3) == 0 ? random.nextInt(6) : Integer.MAX_VALUE;
        switch (random.nextInt(12)) {
            case 0, 1, 2 -> nextDay();
            case 3 -> {
                story.add("the input of day " + day + " changes");
                deliver(day);
                submit(Request.run(Site.DAY.plusDays(day), pipeline.task(Pipeline.SOURCE)), steps);
            }
            case 4 -> spoil(Math.min(day + random.nextInt(2), LAST_DAY));
            case 5 -> {
                String table = Pipeline.pick(random, pipeline.steps()).table();
                story.add("rename the task of " + table);
                pipeline.rename(table);
                server.die();
                startProcess();
            }
            case 6 -> {
                if (random.nextInt(3) == 0) {
                    story.add("old versions expire");
                    versionsExpired = true;
                    clock.advance(Duration.ofSeconds(1));
                    new Sweeper(site.warehouse)
                            .sweep(Duration.ZERO, Duration.ofDays(1), site.all().holds()::all);
                }
            }
            default -> submit(someRequest(day), steps);
        }
    }

    private void nextDay() throws InterruptedException {
        if (today < LAST_DAY) {
            today++;
            clock.advance(Duration.ofDays(1));
            story.add("day " + today + " comes");
        }
        switch (random.nextInt(4)) {
            case 0 -> story.add("nothing runs");
            case 1 -> submit(Request.run(Site.DAY.plusDays(today)), Integer.MAX_VALUE);
            default -> {
                story.add("serve");
                server.reconcile();
                work(WorkSource.schedule(project, clock.instant()), RunOptions.SCHEDULED, Integer.MAX_VALUE);
            }
        }
    }

    private Request someRequest(int day) {
        String[] tasks = random.nextInt(3) == 0
                ? new String[0]
                : new String[] {
                    pipeline.task(Pipeline.pick(random, pipeline.steps()).table())
                };
        Request request = Request.backfill(
                Site.DAY.plusDays(day),
                Site.DAY.plusDays(random.nextBoolean() ? day : day + random.nextInt(today - day + 1)),
                tasks);
        for (Request.Flag flag : List.of(Request.Flag.UPSTREAM, Request.Flag.DOWNSTREAM, Request.Flag.RESUME)) {
            request = random.nextInt(4) == 0 ? request.with(flag) : request;
        }
        return request;
    }

    /** Runs a request as the dispatcher would, and after so many attempts stops it or kills its process. */
    private void submit(Request request, int steps) throws InterruptedException {
        story.add(String.join(" ", request.arguments()));
        long id = server.submit(request);
        int left = steps;
        do {
            left = work(WorkSource.request(id), new RunOptions(Optional.of(request)), left);
        } while (left > 0 && new Submissions(server.queue).replayLater(project, request, id, RequestListener.SILENT));
        if (left > 0) {
            assertThat(server.queue.requests().finish(id))
                    .as("the request has ended, in %s", this)
                    .isTrue();
        } else if (random.nextBoolean()) {
            story.add("  stopped");
            server.queue.requests().cancel(id, "stopped");
        } else {
            story.add("  crashed");
            server.queue.takeover().handOver(server.node.id(), Outcome.Failed.lost("its process died"));
            startProcess();
        }
    }

    /** Up to three attempts are under way at once, and end in any order. Returns how many steps are left. */
    private int work(WorkSource source, RunOptions options, int steps) throws InterruptedException {
        List<Map.Entry<Attempt, Outcome>> running = new ArrayList<>();
        Map<Attempt, List<InstanceKey>> seenGaps = new HashMap<>();
        for (int left = steps; ; left--) {
            while (running.size() < 3) {
                Optional<Attempt> claimed = server.claim(source);
                if (claimed.isEmpty()) {
                    break;
                }
                var attempt = new Attempt(
                        claimed.get().lease(),
                        project,
                        options.request()
                                .map(request -> RunOptions.of(
                                        request, claimed.get().lease().work()))
                                .orElse(options),
                        clock);
                beforeEachAttempt.run();
                seenGaps.put(attempt, gapsBefore(attempt.key()));
                running.add(Map.entry(attempt, outcomeOf(attempt)));
            }
            if (running.isEmpty() || left == 0) {
                return left;
            }
            var next = running.remove(random.nextInt(running.size()));
            Standing standing = server.finish(next.getKey(), next.getValue()).orElseThrow();
            if (standing.state() == InstanceState.SUCCEEDED) {
                gaps.put(
                        named(
                                next.getKey().key(),
                                pipeline.step(next.getKey().key().task()).table()),
                        seenGaps.get(next.getKey()));
            }
            story.add("  " + next.getKey().key() + " " + standing.state() + " " + standing.reason());
            assertThat(++attempts)
                    .as("attempts, which must come to an end, in %s", this)
                    .isLessThan(2_000);
        }
    }

    /** Such a read takes what there is, so a date that nobody asked for is no hole in it, and the daily runs are no guide. */
    private List<InstanceKey> gapsBefore(InstanceKey reader) {
        Pipeline.Step step = pipeline.step(reader.task());
        if (step.reading().hasLowerBound() || step.shape() == Shape.RESTATED) {
            return List.of();
        }
        Task parent = project.task(pipeline.task(step.parent()));
        Set<InstanceKey> asked = site.all().records().between(parent.name(), Site.DAY, reader.bizdate()).stream()
                .map(InstanceRecord::key)
                .collect(toSet());
        return pipeline.step(parent.name()).shape().isInPlace()
                ? List.of()
                : Site.DAY
                        .datesUntil(reader.bizdate())
                        .flatMap(date -> parent.occurrences(date).stream())
                        .map(Occurrence::key)
                        .filter(key -> !asked.contains(key))
                        .toList();
    }

    private static InstanceKey named(InstanceKey key, String name) {
        return new InstanceKey(name, key.bizdate(), key.slot());
    }

    private Outcome outcomeOf(Attempt attempt) throws InterruptedException {
        try {
            return runner.run(attempt);
        } catch (DaybreakException e) {
            return Outcome.Failed.from(e);
        }
    }

    private void startProcess() {
        project = site.files.load();
        server = new ManualServer(site, project);
        new IdentitySteps(server.queue).follow(project);
    }

    private void check() {
        Map<InstanceKey, InstanceView> instances = Maps.uniqueIndex(site.instances(), InstanceView::key);
        Set<InstanceKey> published = pipeline.steps().stream()
                .flatMap(
                        step -> site
                                .all()
                                .records()
                                .between(pipeline.task(step.table()), Site.DAY, Site.DAY.plusDays(today))
                                .stream())
                .filter(InstanceRecord::published)
                .map(InstanceRecord::key)
                .collect(toSet());
        Map<String, Long> stored = stored();
        List<Pipeline.Answer> answers = pipeline.answers(
                project,
                Site.DAY.plusDays(today),
                date -> stored.getOrDefault(Pipeline.SOURCE + " " + Bizdates.format(date), UNKNOWN),
                (step, key) -> gaps.getOrDefault(named(key, step.table()), List.of()).stream()
                        .anyMatch(gap -> !published.contains(named(gap, pipeline.task(step.parent())))));
        answers.stream()
                .collect(groupingBy(
                        answer -> answer.table() + " " + answer.shape().part(answer.key())))
                .forEach((part, writers) -> {
                    // A part that every run overwrites shows the last that published. One that runs add to needs them
                    // all.
                    Pipeline.Answer last = writers.stream()
                            .filter(answer -> published.contains(answer.key()))
                            .reduce((earlier, later) -> later)
                            .orElse(writers.get(0));
                    List<Pipeline.Answer> deciding = last.shape().isInPlace() ? List.of(last) : writers;
                    long expected = deciding.get(deciding.size() - 1).value();
                    if (expected < Pipeline.UNJUDGED
                            && Stream.concat(
                                            deciding.stream(),
                                            restaters(last, answers).filter(answer -> published.contains(answer.key())))
                                    .map(answer -> instances.get(answer.key()))
                                    .allMatch(instance -> instance != null
                                            && instance.state() == InstanceState.SUCCEEDED
                                            && !instance.stale())) {
                        compared++;
                        assertThat(stored.get(part))
                                .as("%s, after %s", part, this)
                                .isEqualTo(expected);
                    }
                });
    }

    /** The later instances that write the same day again. */
    private static Stream<Pipeline.Answer> restaters(Pipeline.Answer own, List<Pipeline.Answer> answers) {
        return answers.stream()
                .filter(other -> other.table().equals(own.table())
                        && own.shape()
                                .isWrittenAgainAfter(ChronoUnit.DAYS.between(
                                        own.key().bizdate(), other.key().bizdate())));
    }

    private Map<String, Long> stored() {
        String query = pipeline.steps().stream()
                .map(step -> "SELECT concat('%1$s ', part), sum(n) FROM %1$s GROUP BY part".formatted(step.table()))
                .collect(joining(" UNION ALL "));
        return site.sql(query).stream()
                .collect(toMap(
                        row -> row.substring(0, row.lastIndexOf(' ')),
                        row -> Long.parseLong(row.substring(row.lastIndexOf(' ') + 1))));
    }

    private void deliver(int day) {
        spoiled.remove(day);
        site.files.file(file(day), "n\n" + (1 + random.nextInt(999)) + "\n");
    }

    /** A negative number is blocked, and text fails. */
    private void spoil(int day) {
        story.add("the input of day " + day + " is bad");
        spoiled.add(day);
        site.files.file(file(day), random.nextBoolean() ? "n\n-1\n" : "n\nnone\n");
    }

    private static String file(int day) {
        return "in/" + Bizdates.format(Site.DAY.plusDays(day)) + ".csv";
    }

    @Override
    public String toString() {
        return String.join("\n", story);
    }
}
