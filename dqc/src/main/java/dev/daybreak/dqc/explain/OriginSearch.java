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
import java.util.ArrayList;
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
import org.jspecify.annotations.Nullable;

/**
 * Finds the upstream table in which a change first appears. It steps from each table to the input whose own change is
 * most similar, and stops when no input shows the change. If no input's figures match, it follows an input whose drift
 * check has found something in a related column.
 */
final class OriginSearch {
    private static final int MOST_CHOICES = 8;

    /** A word without a parenthesis after it, which may thus be a column's name and not a function's. */
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]++(?! *\\()");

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

    /**
     * @param within the segment that carries the change, if one does. An input that has its columns must show it there.
     */
    Optional<Explanation.Origin> find(
            Source source, Place now, Probe probe, String label, Map<String, @Nullable String> within) {
        return moves(source, now, probe, label, List.copyOf(within.keySet())).stream()
                .filter(move -> move.within().equals(within))
                .findAny()
                .map(this::follow);
    }

    /** @param column empty for the rows as such */
    Explanation.Origin followDrift(Source source, String column, String finding) {
        visited.add(source);
        return driftAmong(
                        unvisitedInputsOf(source),
                        input -> column.isEmpty() ? Set.of("") : sourcesIn(input, List.of(column)))
                .orElseGet(() -> origin(source, Optional.of(column).filter(name -> !name.isEmpty()), finding));
    }

    private Explanation.Origin follow(Move move) {
        visited.add(move.source());
        List<Input> inputs = unvisitedInputsOf(move.source());
        return inputs.stream()
                .flatMap(input -> causesIn(input, move))
                .min(Comparator.comparingDouble(cause -> cause.unlikeness(move)))
                .map(this::follow)
                .or(() -> driftAmong(
                        inputs,
                        input -> Sets.union(
                                input.filters(),
                                sourcesIn(input, move.probe().columns().values()))))
                .orElseGet(() -> origin(move.source(), move.column(), move.describe() + uncompared(inputs)));
    }

    private Stream<Move> causesIn(Input input, Move effect) {
        Optional<Place> now = surroundings.placeOf(input.source(), today);
        if (now.isEmpty()) {
            return Stream.empty();
        }
        Map<String, @Nullable String> within = new LinkedHashMap<>();
        effect.within()
                .forEach((column, value) ->
                        input.values().get(column).stream().findFirst().ifPresent(own -> within.put(own, value)));
        List<Move> causes = new ArrayList<>();
        probesOf(input, effect).forEach((probe, label) -> {
            moves(input.source(), now.get(), probe, label, List.copyOf(within.keySet())).stream()
                    .filter(move -> move.within().equals(within) && Double.isFinite(move.unlikeness(effect)))
                    .forEach(causes::add);
            // A task that reads one part of a large input shows that part's move, which the whole may hide.
            for (String filter : causes.isEmpty() && within.isEmpty() ? input.filters() : Set.<String>of()) {
                moves(input.source(), now.get(), probe, label, List.of(filter)).stream()
                        .filter(move -> move.mirrors(effect))
                        .forEach(causes::add);
            }
        });
        // What a LEFT JOIN does not find takes nothing from the result but the values that it would have given.
        boolean isBystander = input.optional()
                && sourcesIn(input, effect.probe().columns().values()).isEmpty();
        return causes.stream().filter(cause -> !isBystander || cause.change() > 0);
    }

    /** One for each combination of values of some columns. None if the rows of a day are not stored. */
    private List<Move> moves(Source source, Place now, Probe probe, String label, List<String> columns) {
        List<Place> before = surroundings.placesWithRows(source, reference);
        if (before.isEmpty() && !reference.isEmpty()) {
            return List.of();
        }
        try {
            Map<Map<String, @Nullable String>, Figure> figures = probe.byColumns(workspace, now, columns);
            Map<Map<String, @Nullable String>, Figure> old = Figure.reference(
                    figures,
                    before.stream()
                            .map(place -> probe.byColumns(workspace, place, columns))
                            .toList(),
                    new LinkedHashMap<>());
            double whole = Figure.total(old.values()).value(probe.parts());
            double share = (Figure.total(figures.values()).value(probe.parts()) - whole) / Math.abs(whole);
            return Sets.union(figures.keySet(), old.keySet()).stream()
                    .map(values -> new Move(
                            source,
                            probe,
                            label,
                            values,
                            figures.getOrDefault(values, Figure.ZERO),
                            old.getOrDefault(values, Figure.ZERO),
                            share))
                    .filter(move -> Double.isFinite(move.change()) && move.change() != 0)
                    .toList();
        } catch (DaybreakException doesNotFit) {
            // Upstream, a column may have a type that the metric cannot take.
            return List.of();
        }
    }

    /** The end of a message that names the inputs with no stored day to compare, since those may still be the cause. */
    private String uncompared(List<Input> inputs) {
        List<String> tables = inputs.stream()
                .map(Input::source)
                .filter(source -> surroundings.placeOf(source, today).isEmpty()
                        || (!reference.isEmpty()
                                && surroundings
                                        .placesWithRows(source, reference)
                                        .isEmpty()))
                .map(source -> source.table().toString())
                .distinct()
                .toList();
        return tables.isEmpty() ? "" : "; no earlier day is stored to compare " + String.join(", ", tables) + " with";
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

    /** The same metric on the columns that its own come from, or else their sums; and the number of rows. */
    private Map<Probe, String> probesOf(Input input, Move move) {
        Map<Probe, String> probes = new LinkedHashMap<>();
        Map<String, String> columns = move.probe().columns();
        List<String> names = List.copyOf(columns.keySet());
        List<List<String>> choices = Lists.cartesianProduct(
                columns.values().stream().map(input.values()::get).toList());
        for (List<String> choice : Iterables.limit(choices, columns.isEmpty() ? 0 : MOST_CHOICES)) {
            Map<String, String> renamed = new LinkedHashMap<>();
            IntStream.range(0, names.size()).forEach(i -> renamed.put(names.get(i), choice.get(i)));
            probes.put(new Probe(move.probe().parts(), renamed), relabelled(move, choice));
        }
        if (!reference.isEmpty()) {
            for (String column : choices.isEmpty() ? sourcesIn(input, columns.values()) : Set.<String>of()) {
                probes.put(
                        new Probe(Parts.sumOf(Syntax.column(column)), Map.of(column, column)), "sum(" + column + ")");
            }
            probes.put(Probe.ROWS, "row_count");
        }
        return probes;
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

    private static Explanation.Origin origin(Source source, Optional<String> column, String finding) {
        return new Explanation.Origin(
                source.task().orElse(null),
                source.table().toString(),
                column.orElse(null),
                Sentences.origin(source, column, finding));
    }
}
