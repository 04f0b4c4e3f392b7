package dev.daybreak.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Command;

/** Keeps the manual whole as the product changes. */
class DocsTest {
    private static final Path ROOT = Path.of("../..");
    private static final Path README = ROOT.resolve("README.md");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]*))?\\)");

    static Stream<Path> pages() {
        Stream<Path> examples = Disk.list(ROOT.resolve("examples")).stream().map(folder -> folder.resolve("README.md"));
        return Stream.of(Stream.of(README), manual(), examples).flatMap(pages -> pages);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "code");
        for (MatchResult link : LOCAL_LINK.matcher(prose).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    @Test
    void theReadmeListsEveryPage() {
        assertThat(README)
                .content()
                .contains(manual().map(page -> "(docs/" + page.getFileName() + ")")
                        .toList());
    }

    @Test
    void everyCommandIsDescribed() {
        assertThat(ROOT.resolve("docs/commands.md"))
                .content()
                .contains(Commands.ALL.stream()
                        .map(command -> command.getAnnotation(Command.class))
                        .filter(command -> !command.hidden())
                        .map(command -> "`" + command.name())
                        .toList());
    }

    private static Stream<Path> manual() {
        return Disk.list(ROOT.resolve("docs")).stream().filter(Files::isRegularFile);
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
