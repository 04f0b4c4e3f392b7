package dev.daybreak.scheduler.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.trial.TrialReport;
import dev.daybreak.scheduler.trial.TrialReport.State;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A trial's predictions against what then really happens. {@code -Ddaybreak.edits=100} makes the long run. */
@Slow
@Costly
class TrialPropertiesTest {
    private static final LocalDate LAST = Site.DAY.plusDays(2);
    private static final Request ALL = Request.backfill(Site.DAY, LAST);

    @TempDir
    Path directory;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("daybreak.edits", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anEditOfAColumnChangesWhatWasPredictedAndNothingThatWasSpared(int seed) throws Exception {
        try (Site site = site()) {
            var project = new ColumnProject(site, new Random(seed * 0x9E3779B97F4A7C15L), 6);
            site.started(ALL);
            for (int round = 0; round < 2; round++) {
                List<String> before = site.sql(rowsOf(project));
                String edited = project.edit();

                TrialReport trial = site.tryEdits(Site.DAY, LAST);

                assertThat(trial.tasks())
                        .as("%s", project)
                        .isNotEmpty()
                        .noneMatch(task -> task.state().isTrouble());
                assertThat(site.sql(rowsOf(project))).isEqualTo(before);
                List<String> predicted = site.sql(rowsOf(project), trial);
                site.started(Request.backfill(Site.DAY, LAST, edited));
                List<String> resumed = site.started(ALL.with(Request.Flag.RESUME));
                assertThat(site.stale()).isEmpty();
                assertThat(site.sql(rowsOf(project)))
                        .as("after --resume of %s", project)
                        .isEqualTo(predicted);
                site.started(ALL);
                assertThat(site.sql(rowsOf(project)))
                        .as("after running all of %s", project)
                        .isEqualTo(predicted);
                assertReportTells(trial, before, predicted);
                List<String> tried = trial.tasks().stream()
                        .filter(task -> task.state() == State.SUCCEEDED
                                && !task.key().task().equals(edited))
                        .map(task -> task.key().toString())
                        .toList();
                assertThat(tried).as("%s", project).containsAll(resumed);
                // A script does not tell which partition MAX_PT will choose, so a trial may run such a reader in vain.
                assertThat(tried)
                        .as("%s", project)
                        .filteredOn(instance -> !resumed.contains(instance))
                        .allMatch(instance -> project.usesMaxPt(instance.substring(0, instance.indexOf(' '))));
            }
        }
    }

    /** Running totals, logs, hourly tasks and the like, of which the trial may cover only the later dates. */
    @ParameterizedTest
    @MethodSource("seeds")
    void anEditToAnyShapeOfTaskPublishesWhatWasPredicted(int seed) throws Exception {
        try (Site site = site()) {
            var random = new Random(seed * 0x9E3779B97F4A7C15L);
            var pipeline = new Pipeline(site, random, "");
            Site.DAY
                    .datesUntil(LAST.plusDays(1))
                    .forEach(day -> site.files.file(
                            "in/" + Bizdates.format(day) + ".csv", "n\n" + (1 + random.nextInt(999)) + "\n"));
            site.started(ALL);
            String query = pipeline.steps().stream()
                    .map(step -> "SELECT '%1$s' t, part, n FROM %1$s".formatted(step.table()))
                    .collect(joining(" UNION ALL ", "SELECT * FROM (", ") u ORDER BY t, part, n"));
            List<String> before = site.sql(query);
            String task = pipeline.steps().get(1 + random.nextInt(2)).table();
            Path script = directory.resolve("tasks/" + task + ".sql");
            Files.writeString(
                    script, Files.readString(script).replaceFirst("sum\\(n\\)", "sum(n + " + random.nextInt(3) + ")"));
            LocalDate from = Site.DAY.plusDays(random.nextInt(3));

            TrialReport trial = site.tryEdits(from, LAST);

            String story = "edit of " + task + " from " + from + " in\n" + pipeline + "\n" + trial;
            assertThat(trial.tasks())
                    .as(story)
                    .isNotEmpty()
                    .allMatch(tried -> tried.state() == State.SUCCEEDED || tried.state() == State.UNAFFECTED);
            List<String> predicted = site.sql(query, trial);
            site.started(Request.backfill(from, LAST, task).with(Request.Flag.DOWNSTREAM));
            assertThat(site.sql(query)).as(story).isEqualTo(predicted);
            if (!predicted.equals(before)) {
                assertThat(trial.differs()).as(story).isTrue();
            }
        }
    }

    /** Each day's partition has the reported number of rows added and removed, which is none if it was not run. */
    private static void assertReportTells(TrialReport trial, List<String> before, List<String> after) {
        List<String> reported = new ArrayList<>();
        trial.tables().forEach(table -> {
            reported.addAll(Collections.nCopies((int) table.diff().added(), "+" + table.writer()));
            reported.addAll(Collections.nCopies((int) table.diff().removed(), "-" + table.writer()));
        });
        assertThat(reported)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(surplus("+", after, before), surplus("-", before, after))
                                .toList());
    }

    private static Stream<String> surplus(String sign, List<String> rows, List<String> others) {
        return Multisets.difference(HashMultiset.create(rows), HashMultiset.create(others)).stream()
                .map(row -> sign + row.substring(0, "t0 20221001".length()));
    }

    private static String rowsOf(ColumnProject project) {
        return project.tables().stream()
                .map("SELECT '%1$s' t, ds, a, b, c FROM %1$s"::formatted)
                .collect(joining(" UNION ALL ", "SELECT * FROM (", ") u ORDER BY t, ds, a, b, c"));
    }

    private Site site() {
        TestClock clock = Site.clockAt("20:00");
        clock.advance(Duration.ofDays(5));
        return new Site(directory, clock);
    }
}
