package dev.daybreak.scheduler.simulation;

import static java.util.stream.Collectors.joining;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.Selection;
import dev.daybreak.scheduler.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A random project of a loaded source and a few tasks below it, with a model of what its daily runs give. */
final class Pipeline {
    static final String SOURCE = "t0";

    /** Is added to a result that is not judged, and so marks every result that is computed from it. */
    static final long UNJUDGED = 1_000_000_000_000_000L;

    /** One task, which is known by its table, since the task may be renamed. */
    record Step(String table, Shape shape, String parent, Reading reading, boolean readsClock) {}

    /** What an instance's part of its table holds just after the instance has run on time. */
    record Answer(String table, Shape shape, InstanceKey key, long value) {}

    private final Site site;
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, String> taskOfTable = new HashMap<>();

    /** @param annotations for every task */
    Pipeline(Site site, Random random, String annotations) {
        this.site = site;
        steps.add(new Step(SOURCE, Shape.DATED, SOURCE, Reading.DAY, false));
        site.files.task(
                SOURCE,
                "--@check=min(n) >= 0",
                "CREATE TABLE IF NOT EXISTS t0 (n BIGINT) PARTITIONED BY (part STRING);",
                "LOAD OVERWRITE TABLE t0 PARTITION (part = '${bizdate}') FROM LOCATION 'in/${bizdate}.csv';");
        for (int i = 1, count = 3 + random.nextInt(2); i <= count; i++) {
            Step parent = steps.get(Math.max(random.nextInt(i), random.nextInt(i)));
            Shape shape = pick(
                    random,
                    Stream.of(Shape.values())
                            .filter(each ->
                                    each != Shape.RESTATED || parent.shape().hasDayPartitions())
                            .toList());
            var step = new Step(
                    "t" + i,
                    shape,
                    parent.table(),
                    pick(random, Reading.suiting(parent.shape())),
                    random.nextInt(4) == 0);
            steps.add(step);
            String value = step.reading().sql(parent.table())
                    + (step.readsClock() ? " + datediff(getdate(), DATETIME '2022-10-01 00:00:00', 'dd')" : "");
            site.files.task(step.table(), annotations, shape.script(step.table(), value, parent.table()));
        }
        steps.forEach(step -> taskOfTable.put(step.table(), step.table()));
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean restates() {
        return steps.stream().anyMatch(step -> step.shape() == Shape.RESTATED);
    }

    List<Step> steps() {
        return steps;
    }

    Step step(String task) {
        return steps.stream()
                .filter(step -> task(step.table()).equals(task))
                .findFirst()
                .orElseThrow();
    }

    String task(String table) {
        return taskOfTable.get(table);
    }

    void rename(String table) throws IOException {
        Path tasks = site.files.directory().resolve("tasks");
        String old = task(table);
        taskOfTable.put(table, old + "x");
        Files.move(tasks.resolve(old + ".sql"), tasks.resolve(task(table) + ".sql"));
    }

    /**
     * Runs the model day by day, in the order of the schedule.
     *
     * @param source the value that the source has for each date
     */
    List<Answer> answers(
            Project project,
            LocalDate last,
            ToLongFunction<LocalDate> source,
            BiPredicate<Step, InstanceKey> unjudged) {
        Map<String, NavigableMap<String, Long>> tables = new HashMap<>();
        steps.forEach(step -> tables.put(step.table(), new TreeMap<>()));
        List<Answer> answers = new ArrayList<>();
        for (PlannedInstance planned :
                Planner.plan(project, Selection.ALL, Site.DAY, last, Map.of()).instances()) {
            InstanceKey key = planned.key();
            Step step = step(key.task());
            NavigableMap<String, Long> input = tables.get(step.parent());
            long value = step.table().equals(SOURCE)
                    ? source.applyAsLong(key.bizdate())
                    : step.reading().of(input, key.bizdate());
            value += unjudged.test(step, key) ? UNJUDGED : 0;
            step.shape()
                    .run(
                            key,
                            value + (step.readsClock() ? key.bizdate().getDayOfMonth() : 0),
                            tables.get(step.table()),
                            input);
            answers.add(new Answer(
                    step.table(),
                    step.shape(),
                    key,
                    tables.get(step.table()).get(step.shape().part(key))));
        }
        return answers;
    }

    @Override
    public String toString() {
        return steps.stream()
                .skip(1)
                .map(step -> "%s %s of %s %s%s"
                        .formatted(
                                step.table(),
                                step.shape(),
                                step.reading(),
                                step.parent(),
                                step.readsClock() ? " and the clock" : ""))
                .collect(joining("\n"));
    }
}
