package dev.daybreak.project.unit;

import dev.daybreak.engine.Rows;
import dev.daybreak.sql.table.Column;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a test's file, with a line for each row. */
public final class TestWriter {
    private TestWriter() {}

    /**
     * @param given by table, rows whose values are as {@link Rows} has them; so too for {@code expect}
     * @param heading keys with plain values, which come first
     */
    public static String write(Map<String, Object> heading, Map<String, Rows> given, Map<String, Rows> expect) {
        List<NodeTuple> entries = new ArrayList<>();
        heading.forEach((key, value) -> entries.add(new NodeTuple(node(key), node(value))));
        if (!given.isEmpty()) {
            entries.add(new NodeTuple(node("given"), tables(given)));
        }
        entries.add(new NodeTuple(node("expect"), tables(expect)));
        var text = new Text();
        new Dump(DumpSettings.builder()
                        .setSchema(new CoreSchema())
                        .setWidth(Integer.MAX_VALUE)
                        .setSplitLines(false)
                        .setIndicatorIndent(2)
                        .setIndentWithIndicator(true)
                        .build())
                .dumpNode(new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK), text);
        return text.toString();
    }

    private static Node tables(Map<String, Rows> tables) {
        List<NodeTuple> entries = new ArrayList<>();
        tables.forEach((table, rows) -> entries.add(new NodeTuple(
                node(table),
                new SequenceNode(
                        Tag.SEQ,
                        rows.values().stream()
                                .map(row -> row(rows.columns(), row))
                                .toList(),
                        FlowStyle.BLOCK))));
        return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
    }

    private static Node row(List<Column> columns, List<@Nullable Object> values) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            named.put(columns.get(i).name(), values.get(i));
        }
        return node(named);
    }

    private static Node node(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return new SequenceNode(
                    Tag.SEQ, items.stream().map(TestWriter::node).toList(), FlowStyle.FLOW);
        }
        if (value instanceof Map<?, ?> members) {
            List<NodeTuple> entries = new ArrayList<>();
            members.forEach((key, member) -> entries.add(new NodeTuple(node(key), node(member))));
            return new MappingNode(Tag.MAP, entries, FlowStyle.FLOW);
        }
        String text = text(value);
        // Text that looks like a number or like null keeps its tag, for which the library puts it in quotes.
        Tag tag = value == null || value instanceof Number || value instanceof Boolean
                ? new CoreSchema().getScalarResolver().resolve(text, true)
                : Tag.STR;
        boolean hasControls = text.chars().anyMatch(Character::isISOControl);
        return new ScalarNode(tag, text, hasControls ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
    }

    private static String text(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        }
        return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : String.valueOf(value);
    }

    private static final class Text extends StringWriter implements StreamDataWriter {}
}
