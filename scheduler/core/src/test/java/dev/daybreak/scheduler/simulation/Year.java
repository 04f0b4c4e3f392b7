package dev.daybreak.scheduler.simulation;

import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Collections;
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
 * Takes a project through a year, or a stretch of it, on the real queue, with outages, crashes and failures. Tables are
 * a model: an attempt reads at its start and writes a hash of what it read at its end, so any wrong order changes the
 * result.
 */
final class Year {
    /** The bizdates to live through, both included. */
    record Stretch(LocalDate first, LocalDate last) {
        static final Stretch WHOLE = new Stretch(LocalDate.of(2018, 1, 1), LocalDate.of(2018, 12, 31));

        /** The weeks before and after each of the year's two clock changes. */
        static List<Stretch> aroundClockChanges(ZoneId zone) {
            Instant newYear = WHOLE.first().atStartOfDay(zone).toInstant();
            ZoneRules rules = zone.getRules();
            return Stream.iterate(rules.nextTransition(newYear), change -> rules.nextTransition(change.getInstant()))
                    .limit(2)
                    .map(change -> change.getDateTimeBefore().toLocalDate())
                    .map(day -> new Stretch(day.minusWeeks(2), day.plusWeeks(2)))
                    .toList();
        }
    }

    private record Running(Attempt attempt, long result) {}

    private final Site site;
    private final TestClock clock;
    private final RandomProject model;
    private final Stretch stretch;
    private final Project project;
    private final int slots;
    private final int seed;
    private final Random interleaving;
    private final Map<InstanceKey, LocalDateTime> owed;
    private final Map<String, Long> tables = new HashMap<>();
    private final Map<InstanceKey, Long> results = new HashMap<>();
    private final Set<InstanceKey> failed = new TreeSet<>();
    private ManualServer server;
    private int finalFailures;
    private int crashes;
    private int mostAtOnce;

    Year(Site site, TestClock clock, RandomProject model, Stretch stretch, int seed, int slots) {
        this.site = site;
        this.clock = clock;
        this.model = model;
        this.stretch = stretch;
        this.project = model.writeTo(site.files, stretch.first());
        this.slots = slots;
        this.seed = seed;
        this.interleaving = new Random(seed * 31L + slots);
        this.owed = model.owed(stretch.first(), stretch.last());
        this.server = new ManualServer(site, project);
    }

    /** Returns what each instance computed. */
    Map<InstanceKey, Long> live() {
        var time = new Random(seed);
        Instant end =
                stretch.last().plusDays(1).atTime(23, 45).atZone(model.zone()).toInstant();
        clock.set(stretch.first().plusDays(1).atStartOfDay(model.zone()).toInstant());
        while (clock.instant().isBefore(end)) {
            step();
            clock.set(Collections.min(List.of(end, clock.instant().plus(nextStep(time)))));
        }
        // Retries need time, but the last day must not end.
        for (int rounds = 0; rounds < 200 && (rounds == 0 || !failed.isEmpty() || hasOpenWork()); rounds++) {
            site.state.dsl().update(WORK).set(WORK.NOT_BEFORE, end).execute();
            step();
        }

        assertThat(hasOpenWork()).as("deadlock").isFalse();
        assertThat(results.keySet()).isEqualTo(owed.keySet());
        assertThat(site.instances().stream()
                        .filter(view -> view.state() != InstanceState.SKIPPED)
                        .map(InstanceView::key)
                        .collect(toSet()))
                .isEqualTo(owed.keySet());
        assertThat(site.alerts())
                .filteredOn(alert -> alert.startsWith("FAILED"))
                .hasSize(finalFailures);
        return results;
    }

    String account() {
        return "%d instances, %d final failures, %d crashes, up to %d at once"
                .formatted(results.size(), finalFailures, crashes, mostAtOnce);
    }

    /** Mostly hours and now and then a long outage, but minutes on the nights when the clocks change. */
    private Duration nextStep(Random time) {
        Instant now = clock.instant();
        Duration step = time.nextInt(4) == 0
                ? Duration.ofDays(3 + time.nextInt(12))
                : Duration.ofMinutes(time.nextInt(30 * 60));
        Instant change = model.zone()
                .getRules()
                .nextTransition(now.minus(Duration.ofHours(2)))
                .getInstant();
        Duration untilNear = Duration.between(now, change.minus(Duration.ofHours(2)));
        return Collections.min(List.of(step, Collections.max(List.of(untilNear, Duration.ofMinutes(25)))));
    }

    private void step() {
        for (InstanceKey key : failed) {
            site.markSuccess(key);
            assertThat(results.put(key, 0L)).isNull();
        }
        failed.clear();
        server.reconcile();
        List<Running> running = new ArrayList<>();
        for (fill(running); !running.isEmpty(); fill(running)) {
            Running next = running.remove(interleaving.nextInt(running.size()));
            if (next.attempt().lease().losses() == 0
                    && running.stream()
                            .allMatch(other -> other.attempt().lease().losses() == 0)
                    && interleaving.nextInt(60) == 0) {
                crash(next);
                running.clear();
            } else {
                finish(next);
            }
        }
        LocalDate today = Bizdates.at(clock.instant(), model.zone());
        assertThat(site.queries().between(List.of(), today.minusDays(15), today))
                .filteredOn(view -> view.state() == InstanceState.WAITING)
                .allSatisfy(view ->
                        assertThat(view.reason()).containsPattern("scheduled for|retry 1 of 1|failed: it broke"));
    }

    private void fill(List<Running> running) {
        while (running.size() < slots) {
            Optional<Attempt> claimed = server.claimScheduled();
            if (claimed.isEmpty()) {
                return;
            }
            InstanceKey key = claimed.get().key();
            assertThat(hasShown(requireNonNull(owed.get(key))))
                    .as("%s is due", key)
                    .isTrue();
            long result = key.toString().hashCode();
            for (String partition : model.job(key.task()).read(key.bizdate())) {
                result = result * 1_000_003 + tables.getOrDefault(partition, 0L);
            }
            running.add(new Running(claimed.get(), result));
            mostAtOnce = Math.max(mostAtOnce, running.size());
        }
    }

    /** Whether the local clocks have reached a time, now or before they were put back. */
    private boolean hasShown(LocalDateTime time) {
        return IntStream.rangeClosed(0, 60)
                .mapToObj(minutes ->
                        LocalDateTime.ofInstant(clock.instant().minus(Duration.ofMinutes(minutes)), model.zone()))
                .anyMatch(shown -> !shown.isBefore(time));
    }

    private void finish(Running running) {
        InstanceKey key = running.attempt().key();
        // The same instances fail at any number of slots: one in 25 once, one in 75 for good.
        int fate = new Random(key.toString().hashCode() * 1009L + seed).nextInt(75);
        if (fate == 0 || (fate < 3 && running.attempt().lease().failures() == 0)) {
            if (server.fail(running.attempt()).orElseThrow().state() == InstanceState.FAILED) {
                failed.add(key);
                finalFailures++;
            }
        } else {
            assertThat(server.succeed(running.attempt())).isPresent();
            assertThat(results.put(key, running.result()))
                    .as("%s ran before", key)
                    .isNull();
            tables.put(model.job(key.task()).written(key.bizdate()), running.result());
        }
    }

    private void crash(Running zombie) {
        server.die();
        assertThat(server.succeed(zombie.attempt())).as("a late result").isEmpty();
        server = new ManualServer(site, project);
        server.reconcile();
        crashes++;
    }

    private boolean hasOpenWork() {
        return site.state.dsl().fetchExists(WORK, WORK.OUTCOME.isNull());
    }
}
