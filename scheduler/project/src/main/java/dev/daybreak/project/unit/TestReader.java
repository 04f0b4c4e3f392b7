package dev.daybreak.project.unit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.YamlFile;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.unit.UnitTest.Cell;
import dev.daybreak.project.unit.UnitTest.Listing;
import dev.daybreak.project.unit.UnitTest.Row;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Suggestions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads a test's file. Every value stays the text that was typed, until its column's type says what it means. */
public final class TestReader {
    private static final List<String> KEYS =
            List.of("task", "description", "bizdate", "at", "params", "given", "expect", "checks", "expect_blocked");
    private static final Pattern JSON_LITERAL = Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
    private static final int MOST_BYTES = 1 << 20;

    private final String path;

    private TestReader(String path) {
        this.path = path;
    }

    /** @throws DaybreakException at the first mistake */
    public static UnitTest read(Path project, String path) {
        var file = new Located("", path, Position.START);
        if (project.resolve(path).toFile().length() > MOST_BYTES) {
            throw file.refusal(ErrorCode.LIMIT_EXCEEDED, "a test may have 1 MB; put long lists of rows into CSV files");
        }
        return new TestReader(path)
                .test(YamlFile.read(project.resolve(path), path, ErrorCode.INVALID_TEST)
                        .orElseThrow(() -> file.refusal(ErrorCode.INVALID_TEST, "this test is empty")));
    }

    private UnitTest test(Node root) {
        Map<String, Node> values = new HashMap<>();
        entries(root, "keys such as task:, given: and expect:").forEach((key, value) -> {
            if (!KEYS.contains(key.text())) {
                String near = Suggestions.didYouMean(key.text(), KEYS);
                throw key.refusal(
                        ErrorCode.INVALID_TEST,
                        "unknown key " + key.text()
                                + (near.isEmpty() ? "; the keys are " + String.join(", ", KEYS) : near));
            }
            if (!isNull(value)) {
                values.put(key.text(), value);
            }
        });
        Function<String, Optional<Node>> given = key -> Optional.ofNullable(values.get(key));
        Map<String, String> params = new HashMap<>();
        given.apply("params")
                .ifPresent(node -> entries(node, "variables with their values")
                        .forEach((name, value) ->
                                params.put(name.text(), scalar(value).text())));
        var test = new UnitTest(
                path,
                given.apply("task")
                        .map(this::scalar)
                        .orElseThrow(() -> refusal(root, "say which task is tested, with task:")),
                given.apply("bizdate").map(this::date).orElse(SampleDate.BIZDATE),
                given.apply("at").map(this::time),
                params,
                given.apply("given").map(this::listings).orElse(List.of()),
                given.apply("expect").map(this::listings).orElse(List.of()),
                given.apply("checks").map(this::flag).orElse(true),
                given.apply("expect_blocked").map(this::flag).orElse(false));
        if (test.expect().isEmpty() && !test.expectBlocked()) {
            throw refusal(root, "this test expects nothing; add expect: with a table's rows, or expect_blocked: true");
        }
        if (test.expectBlocked() && !test.checks()) {
            throw refusal(root, "expect_blocked needs the checks, which checks: false turns off");
        }
        return test;
    }

    private List<Listing> listings(Node node) {
        List<Listing> listings = new ArrayList<>();
        entries(node, "tables, each with its rows").forEach((table, rows) -> {
            if (rows instanceof SequenceNode list) {
                listings.add(new Listing(
                        table, list.getValue().stream().map(this::row).toList(), Optional.empty()));
            } else if (rows instanceof ScalarNode && !isNull(rows)) {
                listings.add(new Listing(table, List.of(), Optional.of(scalar(rows))));
            } else {
                throw table.refusal(
                        ErrorCode.INVALID_TEST,
                        "expected a list of rows for " + table.text() + ", [] for none, or a file's path");
            }
        });
        return listings;
    }

    private Row row(Node node) {
        List<Cell> cells = new ArrayList<>();
        entries(node, "a row, as {column: value, …}").forEach((column, value) -> {
            if (column.text().contains(":")) {
                throw column.refusal(ErrorCode.INVALID_TEST, "put a space after the colon in " + column.text());
            }
            cells.add(new Cell(
                    column,
                    Optional.of(value)
                            .filter(present -> !isNull(present))
                            .map(present -> present instanceof ScalarNode plain ? text(plain) : json(present))));
        });
        return new Row(YamlFile.position(node.getStartMark()), cells);
    }

    private String json(Node node) {
        if (node.isRecursive()) {
            throw refusal(node, "this value contains itself");
        }
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().map(this::json).collect(joining(",", "[", "]"));
        }
        if (!(node instanceof ScalarNode plain)) {
            return entries(node, "keys with values").entrySet().stream()
                    .map(entry -> TextNode.valueOf(entry.getKey().text()) + ":" + json(entry.getValue()))
                    .collect(joining(",", "{", "}"));
        }
        if (isNull(plain)) {
            return "null";
        }
        return plain.isPlain() && JSON_LITERAL.matcher(plain.getValue()).matches()
                ? plain.getValue()
                : TextNode.valueOf(text(plain)).toString();
    }

    /** YAML spells the numbers that are not finite with a dot. */
    private static String text(ScalarNode node) {
        return node.getTag().equals(Tag.FLOAT)
                ? node.getValue().replaceFirst("(?i)\\.(nan|inf)$", "$1")
                : node.getValue();
    }

    private Map<Located, Node> entries(Node node, String expected) {
        if (!(node instanceof MappingNode mapping)) {
            throw refusal(node, "expected " + expected);
        }
        Map<Located, Node> entries = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
            Located key = scalar(entry.getKeyNode());
            if (!seen.add(key.text())) {
                throw key.refusal(ErrorCode.INVALID_TEST, key.text() + " is given twice");
            }
            entries.put(key, entry.getValueNode());
        }
        return entries;
    }

    private LocalDate date(Node node) {
        return Bizdates.parse(scalar(node).text())
                .orElseThrow(() -> refusal(node, "expected a date, such as 20221001"));
    }

    private LocalTime time(Node node) {
        try {
            return LocalTime.parse(scalar(node).text());
        } catch (DateTimeParseException e) {
            throw refusal(node, "expected a time, such as 09:30");
        }
    }

    private boolean flag(Node node) {
        if (!node.getTag().equals(Tag.BOOL)) {
            throw refusal(node, "expected true or false");
        }
        return Boolean.parseBoolean(scalar(node).text());
    }

    private Located scalar(Node node) {
        if (node instanceof ScalarNode plain) {
            return new Located(plain.getValue(), path, YamlFile.position(node.getStartMark()));
        }
        throw refusal(node, "expected a single value; put quotes around one that holds a colon or brackets");
    }

    private static boolean isNull(Node node) {
        return node.getTag().equals(Tag.NULL);
    }

    private DaybreakException refusal(Node node, String message) {
        return new Located("", path, YamlFile.position(node.getStartMark())).refusal(ErrorCode.INVALID_TEST, message);
    }
}
