package dev.daybreak.app.web.chart;

import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.quality.RecordedCheck;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A chart ready to draw. Every coordinate is a share of the plot, from the top left, so it fits any width. */
public record Chart(String description, List<Tick> levels, List<Tick> dates, List<Shape> shapes, List<Dot> dots) {
    private static final int MOST_DATES = 5;

    /**
     * @param value empty where nothing could be measured
     * @param range where most of the numbers lie, if the value is their median
     */
    public record Point(
            InstanceKey instance,
            String link,
            OptionalDouble value,
            Mark mark,
            Band warn,
            Band block,
            Band range,
            String tooltip) {}

    public record Tick(double at, String label) {}

    /** @param path for a box of 100 by 100 */
    public record Shape(String kind, String path) {}

    public record Dot(double x, double y, Point point) {
        /** Those that are fine are plain dots, and the others show their symbol. */
        public boolean isPlain() {
            return point.mark().tone().equals("succeeded")
                    || point.mark().tone().equals("skipped");
        }
    }

    /** One rule's results, oldest first. */
    public static Chart ofChecks(List<RecordedCheck> checks) {
        List<Point> points = checks.stream().map(Chart::point).toList();
        return of(checks.get(0).result().rule(), points, Axis.around(extent(points)), Axis::compact);
    }

    /** How long the runs took, oldest first. */
    public static Chart ofDurations(List<InstanceBrief> runs) {
        List<Point> points = runs.stream()
                .flatMap(run -> run.duration().map(time -> point(run, time)).stream())
                .toList();
        Axis axis = Axis.ofSeconds(extent(points).max().orElse(0));
        return of(
                "duration",
                points,
                axis,
                (any, seconds) -> seconds == 0 ? "0" : Wording.duration(Duration.ofMillis(Math.round(seconds * 1000))));
    }

    /** Any measure of some runs, oldest first. */
    public static Chart ofValues(String subject, String unit, List<Point> points) {
        // A share that never moves is still drawn within what a share can be.
        DoubleStream floor = unit.equals("%") ? DoubleStream.of(0) : DoubleStream.empty();
        return of(
                subject,
                points,
                Axis.around(DoubleStream.concat(floor, extent(points))),
                (axis, level) -> axis.compact(level) + unit);
    }

    public boolean has(String kind) {
        return shapes.stream().anyMatch(shape -> shape.kind().equals(kind));
    }

    private static Chart of(String subject, List<Point> points, Axis axis, BiFunction<Axis, Double, String> label) {
        var outlines = new Outlines(points, axis);
        List<Dot> dots = IntStream.range(0, points.size())
                .mapToObj(i ->
                        new Dot(outlines.x(i), axis.place(points.get(i).value().orElse(axis.low())), points.get(i)))
                .toList();
        int every = (points.size() + MOST_DATES - 1) / MOST_DATES;
        List<Tick> dates = IntStream.range(0, points.size())
                .filter(i -> (points.size() - 1 - i) % every == 0)
                .mapToObj(i -> new Tick(
                        outlines.x(i), Times.day(points.get(i).instance().bizdate())))
                .toList();
        List<Tick> levels = axis.levels()
                .mapToObj(level -> new Tick(axis.place(level), label.apply(axis, level)))
                .toList();
        return new Chart(
                subject + " over " + Wording.count(points.size(), "run"), levels, dates, outlines.shapes(), dots);
    }

    private static DoubleStream extent(List<Point> points) {
        DoubleStream limits = points.stream()
                .flatMap(point -> Stream.of(point.warn(), point.block(), point.range()))
                .flatMap(band -> Stream.concat(Stream.ofNullable(band.lower()), Stream.ofNullable(band.upper())))
                .mapToDouble(BigDecimal::doubleValue);
        return DoubleStream.concat(points.stream().flatMapToDouble(point -> point.value().stream()), limits);
    }

    private static Point point(RecordedCheck check) {
        Finding finding = check.result().finding();
        Mark mark = Mark.of(finding.verdict());
        return new Point(
                check.key(),
                Links.instance(check.key()),
                finding.value() == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(finding.value().doubleValue()),
                mark,
                finding.warnBand(),
                finding.blockBand(),
                Band.OPEN,
                check.key() + ": " + mark.label() + "\n" + finding.message());
    }

    private static Point point(InstanceBrief run, Duration time) {
        Mark mark = Mark.of(run.status());
        return new Point(
                run.key(),
                Links.instance(run.key()),
                OptionalDouble.of(time.toMillis() / 1000.0),
                mark,
                Band.OPEN,
                Band.OPEN,
                Band.OPEN,
                run.key() + ": " + mark.label() + "\n" + Wording.duration(time));
    }
}
