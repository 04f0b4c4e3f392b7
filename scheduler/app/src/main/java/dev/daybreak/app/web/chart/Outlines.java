package dev.daybreak.app.web.chart;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.chart.Chart.Point;
import dev.daybreak.app.web.chart.Chart.Shape;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.dqc.judge.Band;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Traces a chart's bands, limits and line. Each breaks off where a point lacks it. */
record Outlines(List<Point> points, Axis axis) {

    /** Each point has the middle of an equal column. */
    double x(int index) {
        return (index + 0.5) / points.size();
    }

    /** From back to front. */
    List<Shape> shapes() {
        return Stream.of(
                        new Shape(
                                "tolerated", area(point -> point.warn().equals(Band.OPEN) ? Band.OPEN : point.block())),
                        new Shape("expected", area(Outlines::expected)),
                        new Shape("range", area(Point::range)),
                        new Shape("warn-limit", limits(Point::warn)),
                        new Shape("block-limit", limits(Point::block)),
                        new Shape("line", line()))
                .filter(shape -> !shape.path().isEmpty())
                .toList();
    }

    /** Where a value neither warns nor blocks. */
    private static Band expected(Point point) {
        Band warn = point.warn();
        Band block = point.block();
        return new Band(
                warn.lower() != null ? warn.lower() : block.lower(),
                warn.upper() != null ? warn.upper() : block.upper());
    }

    private String area(Function<Point, Band> band) {
        StringBuilder path = new StringBuilder();
        for (List<Integer> stretch : stretches(point -> !band.apply(point).equals(Band.OPEN))) {
            List<String> corners = new ArrayList<>(
                    edge(stretch, point -> place(band.apply(point).upper(), 0)));
            corners.addAll(Lists.reverse(
                    edge(stretch, point -> place(band.apply(point).lower(), 1))));
            path.append(through(corners)).append('Z');
        }
        return path.toString();
    }

    private String limits(Function<Point, Band> band) {
        return limit(point -> Optional.ofNullable(band.apply(point).lower()))
                + limit(point -> Optional.ofNullable(band.apply(point).upper()));
    }

    private String limit(Function<Point, Optional<BigDecimal>> end) {
        return stretches(point -> end.apply(point).isPresent()).stream()
                .map(stretch -> through(edge(
                        stretch,
                        point -> axis.place(end.apply(point).orElseThrow().doubleValue()))))
                .collect(joining());
    }

    private String line() {
        return stretches(point -> point.value().isPresent()).stream()
                .map(stretch -> through(stretch.stream()
                        .map(i -> corner(x(i), axis.place(points.get(i).value().orElseThrow())))
                        .toList()))
                .collect(joining());
    }

    /** Reaches to the outer sides of the first and last columns, so that a single day's band shows too. */
    private List<String> edge(List<Integer> stretch, ToDoubleFunction<Point> y) {
        int first = stretch.get(0);
        int last = stretch.get(stretch.size() - 1);
        List<String> corners = new ArrayList<>();
        corners.add(corner((double) first / points.size(), y.applyAsDouble(points.get(first))));
        stretch.forEach(i -> corners.add(corner(x(i), y.applyAsDouble(points.get(i)))));
        corners.add(corner((last + 1.0) / points.size(), y.applyAsDouble(points.get(last))));
        return corners;
    }

    /** The indexes of each run of neighbouring points that have something. */
    private List<List<Integer>> stretches(Predicate<Point> has) {
        List<List<Integer>> stretches = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            if (has.test(points.get(i))) {
                if (i == 0 || !has.test(points.get(i - 1))) {
                    stretches.add(new ArrayList<>());
                }
                stretches.get(stretches.size() - 1).add(i);
            }
        }
        return stretches;
    }

    private double place(@Nullable BigDecimal end, double ifOpen) {
        return end == null ? ifOpen : axis.place(end.doubleValue());
    }

    private static String through(List<String> corners) {
        return "M" + String.join("L", corners);
    }

    private static String corner(double x, double y) {
        return Text.coordinate(x * 100) + " " + Text.coordinate(y * 100);
    }
}
