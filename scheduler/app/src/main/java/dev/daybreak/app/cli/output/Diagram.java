package dev.daybreak.app.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Boxes and arrows, for Graphviz or Mermaid. */
public final class Diagram {
    private static final Pattern SPECIAL_IN_MERMAID = Pattern.compile("[^\\p{L}\\p{N} _.:,-]");

    private record Arrow(String from, String to) {}

    private final String name;
    private final Map<String, List<String>> boxes = new LinkedHashMap<>();
    private final Map<Arrow, Boolean> dashed = new LinkedHashMap<>();

    public Diagram(String name) {
        this.name = name;
    }

    /** @param notes the lines beneath its title */
    public void box(String title, String... notes) {
        boxes.putIfAbsent(
                title, Stream.concat(Stream.of(title), Stream.of(notes)).toList());
    }

    /** Of several arrows between two boxes one is drawn, which is dashed only if all are. */
    public void arrow(String from, String to, boolean isDashed) {
        box(from);
        box(to);
        dashed.merge(new Arrow(from, to), isDashed, Boolean::logicalAnd);
    }

    public void printDot(PrintWriter out) {
        out.println("digraph " + name + " {");
        out.println("  rankdir=LR;");
        out.println("  node [shape=box, style=rounded];");
        boxes.forEach((title, lines) -> out.printf(
                "  \"%s\" [label=\"%s\"];%n",
                inDot(title), lines.stream().map(Diagram::inDot).collect(joining("\\n"))));
        dashed.forEach((arrow, isDashed) -> out.printf(
                "  \"%s\" -> \"%s\"%s;%n", inDot(arrow.from()), inDot(arrow.to()), isDashed ? " [style=dashed]" : ""));
        out.println("}");
    }

    /** Boxes are numbered, because one may be named like one of Mermaid's keywords. */
    public void printMermaid(PrintWriter out) {
        out.println("flowchart LR");
        Map<String, String> ids = new HashMap<>();
        boxes.forEach((title, lines) -> {
            ids.put(title, "t" + (ids.size() + 1));
            out.printf(
                    "  %s[\"%s\"]%n",
                    ids.get(title), lines.stream().map(Diagram::inMermaid).collect(joining("<br>")));
        });
        dashed.forEach((arrow, isDashed) ->
                out.printf("  %s %s %s%n", ids.get(arrow.from()), isDashed ? "-.->" : "-->", ids.get(arrow.to())));
    }

    private static String inDot(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"");
    }

    private static String inMermaid(String text) {
        return SPECIAL_IN_MERMAID
                .matcher(text)
                .replaceAll(special -> "#" + special.group().codePointAt(0) + ";");
    }
}
