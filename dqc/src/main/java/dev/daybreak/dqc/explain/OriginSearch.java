package dev.daybreak.dqc.explain;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.daybreak.dqc.explain.Surroundings.Input;
import dev.daybreak.dqc.explain.Surroundings.Place;
import dev.daybreak.dqc.explain.Surroundings.Source;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.problem.DaybreakException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Follows a change upstream, from each table to the input that shows the most similar one, until no input shows it.
 * Where no figure can be followed, what an input's own drift check has found leads on.
 */
final class OriginSearch {
    private static final int MOST_CHOICES = 8;

    /** A move of the same metric is always preferred to one of another. */
    private static final double OTHER_METRIC = 100;

    /** A name that is not called. */
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]++(?! *\\()");

    /**
     * A metric that has moved in one table.
     *
     * @param label what a sentence calls it
     */
    record Move(Source source, Probe probe, String label, double value, double reference) {
        double change() {
            return value - reference;
        }

        Optional<String> column() {
            return probe.columns().size() == 1
                    ? probe.columns().values().stream().findAny()
                    : Optional.empty();
        }
    }

    private final Workspace workspace;
    private final Surroundings surroundings;
    private final Cycle today;
    private final List<Cycle> reference;
    private final Set<Source> visited = new HashSet<>();

    /** @param reference none if offenders are compared with having none */
    OriginSearch(Workspace workspace, Surroundings surroundings, Cycle today, List<Cycle> reference) {
        this.workspace = workspace;
        this.surroundings = surroundings;
        this.today = today;
        this.reference = reference;
    }

    /** Empty if the rows of one of the days are not stored. */
    Optional<Move> measure(Source source, Place now, Probe probe, String label) {
        List<Place> before = reference.stream()
                .flatMap(cycle -> surroundings.placeOf(source, cycle).stream())
                .toList();
        try {
            Figure then = Figure.total(
                    before.stream().map(place -> figure(probe, place)).toList());
            if (!reference.isEmpty() && then.rows() == 0) {
                return Optional.empty();
            }
            double old = reference.isEmpty() ? 0 : then.dividedBy(before.size()).value(probe.parts());
            return Optional.of(new Move(source, probe, label, figure(probe, now).value(probe.parts()), old))
                    .filter(move -> Double.isFinite(move.change()) && move.change() != 0);
        } catch (DaybreakException doesNotFit) {
            // Upstream, a column may have a type that the metric cannot take.
            return Optional.empty();
        }
    }

    Explanation.Origin follow(Move move) {
        visited.add(move.source());
        List<Input> inputs = unvisitedInputsOf(move.source());
        Optional<Move> earlier = inputs.stream()
                .flatMap(input -> movesIn(input, move))
                .filter(candidate -> Double.isFinite(unlikeness(candidate, move)))
                .min(Comparator.comparingDouble(candidate -> unlikeness(candidate, move)));
        String finding = "%s is %s, from %s"
                .formatted(move.label(), Sentences.number(move.value()), Sentences.number(move.reference()));
        return earlier.map(this::follow)
                .or(() -> driftAmong(
                        inputs,
                        input -> Sets.union(
                                input.filters(),
                                sourcesIn(input, move.probe().columns().values()))))
                .orElseGet(() -> origin(move.source(), move.column(), finding));
    }

    /** @param column empty for the rows as such */
    Explanation.Origin followDrift(Source source, String column, String finding) {
        visited.add(source);
        return driftAmong(
                        unvisitedInputsOf(source),
                        input -> column.isEmpty() ? Set.of("") : sourcesIn(input, List.of(column)))
                .orElseGet(() -> origin(source, Optional.of(column).filter(name -> !name.isEmpty()), finding));
    }

    private Optional<Explanation.Origin> driftAmong(List<Input> inputs, Function<Input, Set<String>> suspects) {
        for (Input input : inputs) {
            Set<String> columns = suspects.apply(input);
            for (Map.Entry<String, String> drift :
                    surroundings.driftIn(input.source()).entrySet()) {
                if (columns.contains(drift.getKey())) {
                    return Optional.of(followDrift(input.source(), drift.getKey(), drift.getValue()));
                }
            }
        }
        return Optional.empty();
    }

    private List<Input> unvisitedInputsOf(Source source) {
        return surroundings.inputsOf(source).stream()
                .filter(input -> !visited.contains(input.source()))
                .toList();
    }

    private Stream<Move> movesIn(Input input, Move move) {
        Map<Probe, String> probes = probesOf(input, move);
        return surroundings.placeOf(input.source(), today).stream()
                .flatMap(now -> probes.entrySet().stream()
                        .flatMap(probe -> measure(input.source(), now, probe.getKey(), probe.getValue()).stream()));
    }

    /** The same metric on the columns that its own come from, or else their sums; and the number of rows. */
    private Map<Probe, String> probesOf(Input input, Move move) {
        Map<Probe, String> probes = new LinkedHashMap<>();
        Map<String, String> columns = move.probe().columns();
        List<String> names = List.copyOf(columns.keySet());
        List<List<String>> choices = Lists.cartesianProduct(
                columns.values().stream().map(input.values()::get).toList());
        if (!columns.isEmpty()) {
            for (List<String> choice : Iterables.limit(choices, MOST_CHOICES)) {
                Map<String, String> renamed = new LinkedHashMap<>();
                IntStream.range(0, names.size()).forEach(i -> renamed.put(names.get(i), choice.get(i)));
                probes.put(new Probe(move.probe().parts(), renamed), relabelled(move, choice));
            }
        }
        if (!reference.isEmpty()) {
            if (choices.isEmpty()) {
                sourcesIn(input, columns.values())
                        .forEach(column -> probes.put(
                                new Probe(Parts.sumOf(Syntax.column(column)), Map.of(column, column)),
                                "sum(" + column + ")"));
            }
            probes.put(Probe.ROWS, "row_count");
        }
        return probes;
    }

    /**
     * How much one move differs from the one that it may have caused: 0 for the same. A feed among several shows the same
     * change, and a table that is filtered or summed shows the same share. Infinite if it cannot be the cause.
     */
    private static double unlikeness(Move cause, Move effect) {
        Parts parts = effect.probe().parts();
        double share = cause.change() / Math.abs(cause.reference());
        if (!cause.probe().parts().equals(parts) && (parts.isRatio() || parts.countsOffenders())) {
            // Rows that are missing from a joined table turn up as NULLs, or pull a mean about.
            double size = parts.isRatio() && parts.countsOffenders()
                    ? Math.abs(effect.change())
                    : Math.abs(effect.change() / effect.reference());
            return Math.abs(share) >= Math.min(size, 1) / 2 ? OTHER_METRIC : Double.POSITIVE_INFINITY;
        }
        double byChange = cause.change() / effect.change();
        double byShare = effect.reference() == 0 ? byChange : share / (effect.change() / Math.abs(effect.reference()));
        // From nothing, any offenders upstream are as good as the same.
        boolean fromNothing = cause.reference() == 0 && byChange > 0;
        boolean fits = byShare >= 0.5 || (byChange >= 0.5 && byChange <= 2) || fromNothing;
        return fits
                ? Math.min(OTHER_METRIC - 1, Math.min(Math.abs(Math.log(byChange)), Math.abs(Math.log(byShare))))
                : Double.POSITIVE_INFINITY;
    }

    private static Set<String> sourcesIn(Input input, Collection<String> columns) {
        return columns.stream()
                .flatMap(column -> input.values().get(column).stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    private static String relabelled(Move move, List<String> columns) {
        List<String> before = List.copyOf(move.probe().columns().values());
        return WORD.matcher(move.label()).replaceAll(word -> {
            int place = before.indexOf(word.group().toLowerCase(Locale.ROOT));
            return Matcher.quoteReplacement(place < 0 ? word.group() : columns.get(place));
        });
    }

    private Figure figure(Probe probe, Place place) {
        return Figure.total(
                probe.measure(workspace, place, List.of()).orElse(Map.of()).values());
    }

    private static Explanation.Origin origin(Source source, Optional<String> column, String finding) {
        return new Explanation.Origin(
                source.task().orElse(null),
                source.table().toString(),
                column.orElse(null),
                Sentences.origin(source, column, finding));
    }
}
