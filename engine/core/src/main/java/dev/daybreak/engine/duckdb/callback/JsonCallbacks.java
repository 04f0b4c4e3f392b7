package dev.daybreak.engine.duckdb.callback;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Ints;
import dev.daybreak.sql.type.JsonText;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Callbacks on JSON. A path is a JSON array of keys and subscripts, and a negative subscript counts from the end. */
final class JsonCallbacks {
    private static final String INDENT = "    ";

    private JsonCallbacks() {}

    static String pretty(String json) {
        return pretty(JsonText.parse(json), "\n");
    }

    static boolean contains(String json, String candidate) {
        return contains(JsonText.parse(json), JsonText.parse(candidate));
    }

    static String set(String json, String path, String value, boolean create) {
        return edit(json, path, (parent, key) -> {
            if (parent instanceof ObjectNode object && (create || object.has(key))) {
                object.set(key, JsonText.parse(value));
            } else if (parent instanceof ArrayNode array) {
                int place = place(array, key);
                if (array.has(place)) {
                    array.set(place, JsonText.parse(value));
                } else if (create) {
                    array.insert(place, JsonText.parse(value));
                }
            }
        });
    }

    static String insert(String json, String path, String value, boolean after) {
        return edit(json, path, (parent, key) -> {
            if (parent instanceof ObjectNode object && object.putIfAbsent(key, JsonText.parse(value)) != null) {
                throw new IllegalArgumentException(
                        "json_insert: " + json + " already has the key " + key + "; use json_set");
            }
            if (parent instanceof ArrayNode array) {
                int place = place(array, key);
                array.insert(after && array.has(place) ? place + 1 : place, JsonText.parse(value));
            }
        });
    }

    /** Gives {@code change} what holds the path's last step, and that step. */
    private static String edit(String json, String path, BiConsumer<JsonNode, String> change) {
        JsonNode root = JsonText.parse(json);
        List<String> steps =
                JsonText.parse(path).valueStream().map(JsonNode::asText).toList();
        if (!steps.isEmpty()) {
            JsonNode parent = root;
            for (String step : steps.subList(0, steps.size() - 1)) {
                parent = parent.isArray() ? parent.path(place(parent, step)) : parent.path(step);
            }
            change.accept(parent, steps.get(steps.size() - 1));
        }
        return root.toString();
    }

    private static int place(JsonNode array, String step) {
        Integer subscript = Ints.tryParse(step);
        if (subscript == null) {
            throw new IllegalArgumentException("'" + step + "' is not a subscript of the array " + array);
        }
        return subscript < 0 ? array.size() + subscript : subscript;
    }

    private static boolean contains(JsonNode json, JsonNode candidate) {
        if (json.isArray()) {
            return (candidate.isArray() ? candidate.valueStream() : Stream.of(candidate))
                    .allMatch(wanted -> json.valueStream().anyMatch(element -> contains(element, wanted)));
        }
        if (json.isObject() && candidate.isObject()) {
            return candidate
                    .propertyStream()
                    .allMatch(member -> contains(json.path(member.getKey()), member.getValue()));
        }
        return (json.isNumber() && candidate.isNumber())
                ? json.decimalValue().compareTo(candidate.decimalValue()) == 0
                : json.equals(candidate);
    }

    private static String pretty(JsonNode json, String newLine) {
        if (json.isEmpty()) {
            return json.toString();
        }
        String inner = newLine + INDENT;
        return json instanceof ObjectNode object
                ? object.propertyStream()
                        .map(member -> object.textNode(member.getKey()) + ":" + pretty(member.getValue(), inner))
                        .collect(Collectors.joining("," + inner, "{" + inner, newLine + "}"))
                : json.valueStream()
                        .map(element -> pretty(element, inner))
                        .collect(Collectors.joining("," + inner, "[" + inner, newLine + "]"));
    }
}
