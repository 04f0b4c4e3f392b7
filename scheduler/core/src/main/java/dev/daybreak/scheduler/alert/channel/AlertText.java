package dev.daybreak.scheduler.alert.channel;

import dev.daybreak.project.text.ShellWords;
import dev.daybreak.scheduler.alert.Alert;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Puts an alert into plain words, with links and commands that work for this project. */
public record AlertText(String project, Path directory, URI baseUrl) {
    private static final int MAX_SUBJECT = 150;
    private static final String INDENT = "  ";

    /** One line that is enough for a phone's lock screen or an SMS. */
    public String subject(Alert alert) {
        String gist = alert.parts().isEmpty()
                ? alert.summary().lines().findFirst().map(line -> " - " + line).orElse("")
                : "";
        return StringUtils.abbreviate(oneLine(title(alert) + gist), MAX_SUBJECT);
    }

    String title(Alert alert) {
        return "[" + project + "] " + alert.headline();
    }

    public String link(Alert alert) {
        return StringUtils.stripEnd(baseUrl.toString(), "/") + alert.page();
    }

    /** Can be pasted into a shell in any folder. */
    public String commandLine(Alert.Command command) {
        return ShellWords.daybreak(directory, command.arguments());
    }

    String text(Alert alert) {
        return title(alert) + "\n\n" + body(alert) + "\n";
    }

    /** What a message that has to be cut still ends with. */
    String essentials(Alert alert) {
        return Stream.concat(
                        alert.commands().stream()
                                .filter(Alert.Command::acknowledges)
                                .map(this::commandLine),
                        Stream.of(link(alert)))
                .collect(Collectors.joining("\n"));
    }

    /** Everything below the title, most important first, since chat channels cut off the end. */
    String body(Alert alert) {
        List<String> blocks = new ArrayList<>();
        blocks.add(alert.summary());
        blocks.add(aligned(
                alert.facts().stream()
                        .map(fact -> List.of(fact.label() + ":", fact.value()))
                        .toList(),
                ""));
        if (alert.parts().size() > 1) {
            blocks.add(alert.parts().stream()
                    .map(part -> "- " + part.headline() + (part.id() == null ? "" : " (alert " + part.id() + ")"))
                    .collect(Collectors.joining("\n")));
        }
        if (!alert.heldUp().isEmpty()) {
            blocks.add("Holds up: " + String.join(", ", alert.heldUp()));
        }
        blocks.add("Open: " + link(alert));
        blocks.add(alert.commands().stream()
                .map(command -> command.purpose() + ":\n" + INDENT + commandLine(command))
                .collect(Collectors.joining("\n")));
        for (Alert.Table table : alert.tables()) {
            List<List<String>> rows = Stream.concat(Stream.of(table.columns()), table.rows().stream())
                    .toList();
            blocks.add(table.caption() + "\n" + aligned(rows, INDENT));
        }
        alert.parts().forEach(part -> blocks.add("---- " + part.headline() + "\n\n" + body(part)));
        return blocks.stream().filter(block -> !block.isEmpty()).collect(Collectors.joining("\n\n"));
    }

    private static String aligned(List<List<String>> rows, String indent) {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], oneLine(row.get(i)).length());
            }
        }
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> StringUtils.rightPad(oneLine(row.get(i)), widths[i]))
                        .collect(Collectors.joining("  ", indent, ""))
                        .stripTrailing())
                .collect(Collectors.joining("\n"));
    }

    /** Line breaks in a name or a value must not start a new header or row. */
    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
    }
}
