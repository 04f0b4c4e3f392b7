package dev.daybreak.dqc.explain;

import static java.util.stream.Collectors.joining;

import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.judge.MetricWording;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How explanations read. */
final class Sentences {
    private static final int COLUMNS_NAMED = 4;
    private static final int SEGMENTS_NAMED = 4;
    private static final int LONGEST_VALUE = 60;
    private static final MathContext DIGITS = new MathContext(4);

    private Sentences() {}

    /** Such as {@code venture = TH has 96% of the drop (175, from 346)}. */
    static String carrying(List<Explanation.Segment> segments, String noun) {
        return IntStream.range(0, Math.min(SEGMENTS_NAMED, segments.size()))
                .mapToObj(i -> {
                    Explanation.Segment segment = segments.get(i);
                    return name(segment.segment()) + " has " + Math.round(segment.share() * 100) + "%"
                            + (i == 0 ? " of the " + noun : "") + figures(segment);
                })
                .collect(joining("; ", "", rest(segments)));
    }

    private static String rest(List<Explanation.Segment> segments) {
        double share = segments.stream()
                .skip(SEGMENTS_NAMED)
                .mapToDouble(Explanation.Segment::share)
                .sum();
        return segments.size() <= SEGMENTS_NAMED
                ? ""
                : "; %d more have %d%%".formatted(segments.size() - SEGMENTS_NAMED, Math.round(share * 100));
    }

    static String outliers(String noun) {
        return "a few rows with outlying values have the " + noun;
    }

    static String even(String noun, List<String> columns) {
        String named = columns.stream().limit(COLUMNS_NAMED).collect(joining(", "));
        int more = columns.size() - COLUMNS_NAMED;
        return "the %s %s spread evenly over %s%s"
                .formatted(noun, noun.endsWith("s") ? "are" : "is", named, more > 0 ? " and " + more + " more" : "");
    }

    static String origin(Surroundings.Source source, Optional<String> column, String finding) {
        return "it first appears in %s%s%s: %s"
                .formatted(
                        source.table(),
                        column.map(name -> "." + name).orElse(""),
                        source.task()
                                .filter(task -> !task.equals(source.table().toString()))
                                .map(task -> ", written by " + task)
                                .orElse(""),
                        finding);
    }

    static String number(double number) {
        BigDecimal exact = BigDecimal.valueOf(number);
        return MetricWording.number(
                Math.abs(number) < 1000 ? exact.round(DIGITS) : exact.setScale(0, RoundingMode.HALF_UP));
    }

    static String name(Map<String, @Nullable String> segment) {
        return segment.entrySet().stream()
                .map(column -> column.getKey() + spelt(column.getValue()))
                .collect(joining(" and "));
    }

    private static String spelt(@Nullable String value) {
        if (value == null) {
            return " IS NULL";
        }
        String shown = StringUtils.abbreviate(value, LONGEST_VALUE);
        return " = " + (!value.isEmpty() && value.equals(value.strip()) ? shown : "'" + shown + "'");
    }

    private static String figures(Explanation.Segment segment) {
        BigDecimal value = segment.value();
        BigDecimal reference = segment.reference();
        return value == null || reference == null
                ? ""
                : " (" + number(value.doubleValue()) + ", from " + number(reference.doubleValue()) + ")";
    }
}
