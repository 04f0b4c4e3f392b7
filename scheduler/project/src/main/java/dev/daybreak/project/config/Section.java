package dev.daybreak.project.config;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One mapping of {@code daybreak.yml}. A bad value is noted and then treated as absent, so that one
 * reading finds every fault. The keys that the reader asks for are the known ones; the rest are errors.
 */
final class Section {
    private final Located start;
    private final EnvironmentVariables environment;
    private final List<Problem> problems;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();
    private final Set<String> known = new TreeSet<>();

    private Section(Located start, EnvironmentVariables environment, List<Problem> problems) {
        this.start = start;
        this.environment = environment;
        this.problems = problems;
    }

    static <T> T readRoot(
            Optional<Node> node,
            EnvironmentVariables environment,
            List<Problem> problems,
            Function<Section, T> reader) {
        Section root = new Section(new Located("", ProjectConfig.FILE_NAME, Position.START), environment, problems);
        node.filter(Section::isSet).ifPresent(mapping -> root.attempt(() -> root.fill(mapping)));
        return root.readWith(reader);
    }

    /** The keys in the file's order, for sections whose keys the user chooses. */
    List<Located> keys() {
        known.addAll(entries.keySet());
        return entries.values().stream()
                .map(entry -> scalar(entry.getKeyNode()))
                .toList();
    }

    <T> Optional<T> value(String key, Function<Located, T> parser) {
        return node(key).flatMap(node -> attempt(() -> parser.apply(filled(node))));
    }

    Optional<Secret> secret(String key) {
        return node(key).flatMap(node -> attempt(() -> environment.secret(key, scalar(node))));
    }

    /** What the environment supplies is left to its user to check, and no value is repeated: it may hold a password. */
    Optional<Secret> address(String key, String scheme, String example) {
        return node(key)
                .flatMap(node -> attempt(() -> {
                    Located written = scalar(node);
                    if (!written.text().startsWith(scheme) && !written.text().contains("${")) {
                        throw written.refusal(ErrorCode.INVALID_CONFIG, "expected an address such as " + example);
                    }
                    return environment.address(written);
                }));
    }

    /** A value whose unset environment variables are left for its users to trip over. */
    Optional<Located> deferred(String key) {
        return node(key).flatMap(node -> attempt(() -> environment.expandIfSet(scalar(node))));
    }

    /** A list, or a single value that stands for a list of one. */
    <T> List<T> values(String key, Function<Located, T> parser) {
        return each(key, item -> Optional.of(parser.apply(filled(item))));
    }

    /** Like {@link #values}; a mapping's entries arrive as {@code key=value}. */
    List<Located> deferredValues(String key) {
        if (node(key).orElse(null) instanceof MappingNode) {
            return section(key, Section::pairs).orElse(List.of());
        }
        return each(key, item -> Optional.of(environment.expandIfSet(scalar(item))));
    }

    <T> Optional<T> section(String key, Function<Section, Optional<T>> reader) {
        return node(key).flatMap(node -> attempt(() -> child(node))).flatMap(child -> child.readWith(reader));
    }

    <T> List<T> sections(String key, Function<Section, Optional<T>> reader) {
        return each(key, item -> child(item).readWith(reader));
    }

    /** Notes each of the keys that is absent. */
    void require(String... keys) {
        for (String key : keys) {
            // A misspelt key is reported with its suggestion; saying that it is missing too would add nothing.
            if (node(key)
                            .filter(node -> !(node instanceof SequenceNode list
                                    && list.getValue().isEmpty()))
                            .isEmpty()
                    && entries.keySet().stream().allMatch(typed -> Suggestions.slips(typed, key) != 1)) {
                problems.add(start.error(ErrorCode.INVALID_CONFIG, key + " is missing here"));
            }
        }
    }

    <T> Optional<T> attempt(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (DaybreakException e) {
            problems.add(e.problem());
            return Optional.empty();
        }
    }

    private Optional<List<Located>> pairs() {
        return Optional.of(keys().stream()
                .map(key -> {
                    String value = deferred(key.text()).map(Located::text).orElse("");
                    return new Located(key.text() + "=" + value, key.path(), key.position());
                })
                .toList());
    }

    private <T> List<T> each(String key, Function<Node, Optional<T>> reader) {
        List<T> results = new ArrayList<>();
        node(key)
                .map(node -> node instanceof SequenceNode list ? list.getValue() : List.of(node))
                .orElse(List.of())
                .forEach(item -> attempt(() -> reader.apply(item))
                        .flatMap(found -> found)
                        .ifPresent(results::add));
        return results;
    }

    private <T> T readWith(Function<Section, T> reader) {
        T result = reader.apply(this);
        entries.forEach((key, entry) -> {
            if (!known.contains(key)) {
                String suggestion = Suggestions.didYouMean(key, known);
                String help = suggestion.isEmpty() ? "; the keys here are " + String.join(", ", known) : suggestion;
                // In {password:secret} the missing space makes the value part of the key.
                String message = key.contains(":")
                        ? "put a space after the colon that follows " + key.substring(0, key.indexOf(':'))
                        : "unknown key " + key + help;
                problems.add(scalar(entry.getKeyNode()).error(ErrorCode.INVALID_CONFIG, message));
            }
        });
        return result;
    }

    private Section child(Node node) {
        return new Section(at(node, ""), environment, problems).fill(node);
    }

    private Section fill(Node node) {
        if (!(node instanceof MappingNode mapping)) {
            throw at(node, "")
                    .refusal(
                            ErrorCode.INVALID_CONFIG,
                            "expected keys with values, each as key: value, with a plain colon and a space");
        }
        for (NodeTuple entry : mapping.getValue()) {
            Located key = scalar(entry.getKeyNode());
            if (entries.putIfAbsent(key.text(), entry) != null) {
                problems.add(key.error(ErrorCode.INVALID_CONFIG, key.text() + " is given twice"));
            }
        }
        return this;
    }

    private Optional<Node> node(String key) {
        known.add(key);
        return Optional.ofNullable(entries.get(key))
                .map(NodeTuple::getValueNode)
                .filter(Section::isSet);
    }

    private Located filled(Node node) {
        Located value = environment.expand(scalar(node));
        if (value.text().isBlank()) {
            throw value.refusal(ErrorCode.INVALID_CONFIG, "this value is empty");
        }
        return value;
    }

    private static boolean isSet(Node node) {
        return !node.getTag().equals(Tag.NULL);
    }

    private static Located scalar(Node node) {
        if (node instanceof ScalarNode scalar) {
            return at(node, scalar.getValue());
        }
        throw at(node, "")
                .refusal(
                        ErrorCode.INVALID_CONFIG,
                        "expected a single value; put quotes around one that holds a colon or brackets");
    }

    private static Located at(Node node, String text) {
        return new Located(text, ProjectConfig.FILE_NAME, YamlFile.position(node.getStartMark()));
    }
}
