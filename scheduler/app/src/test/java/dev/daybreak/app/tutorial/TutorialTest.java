package dev.daybreak.app.tutorial;

import static dev.daybreak.scheduler.Site.eventually;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import dev.daybreak.engine.warehouse.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/tutorial.md} as its reader would, and expects to see all that the page shows. */
class TutorialTest {
    /** The hardest time to start: just after midnight, and years after the dates in the tutorial. */
    private static final Instant START = Instant.parse("2031-03-01T00:01:00Z");

    private static final String YESTERDAY = "20310228";
    private static final String EXIT_CODE = "echo $?";
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

    private final TestClock clock = new TestClock(START);
    private Cli cli;
    private @Nullable Served server;

    /** The last command's failure, until the page has shown its exit code. */
    private Cli.@Nullable Result failure;

    @BeforeEach
    void openATerminal(@TempDir Path directory) {
        cli = new Cli(directory, clock);
    }

    @AfterEach
    void pressCtrlC() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void everyStepDoesWhatThePageSays() throws IOException {
        String page = Files.readString(Cli.REPOSITORY.resolve("docs/tutorial.md"));
        List<Step> steps = Step.allIn(page.replace("YYYYMMDD", YESTERDAY));
        assertThat(steps).last().isInstanceOf(Step.See.class);

        for (Step step : steps) {
            if (step instanceof Step.Type type) {
                String printed = type(type.command());
                type.output().forEach(line -> assertShows(printed, line));
            } else if (step instanceof Step.Edit edit) {
                String text = cli.read(edit.file());
                assertThat(text).containsOnlyOnce(edit.removed());
                cli.write(edit.file(), text.replace(edit.removed(), edit.added()));
            } else if (step instanceof Step.Save save) {
                cli.write(save.file(), save.text());
            } else if (step instanceof Step.See see) {
                awaitHeadline(see.headline());
            }
        }
        assertNoUnshownFailure();
    }

    /** Returns what the command prints. */
    private String type(String command) throws IOException {
        if (command.equals(EXIT_CODE)) {
            int exit = failure == null ? 0 : failure.exit();
            failure = null;
            return String.valueOf(exit);
        }
        assertNoUnshownFailure();
        List<String> words = WORD.matcher(command)
                .results()
                .map(word -> word.group().replace("\"", ""))
                .toList();
        switch (words.get(0)) {
            case "daybreak" -> {
                return daybreak(words.subList(1, words.size()));
            }
            case "cd" ->
                cli = new Cli(file(words.get(1)), clock).withSharedState().configure("timezone: UTC");
            case "cp" -> Files.copy(file(words.get(1)), file(words.get(2)));
            case "mv" -> Files.move(file(words.get(1)), file(words.get(2)));
            default -> throw new IllegalArgumentException("this test cannot type " + command);
        }
        return "";
    }

    private String daybreak(List<String> arguments) {
        if (arguments.equals(List.of("serve"))) {
            server = new Served(cli);
            return server.printed();
        }
        Cli.Result result = cli.run(arguments.toArray(String[]::new));
        failure = result.exit() == 0 ? null : result;
        return result.out() + result.err();
    }

    private Path file(String name) {
        return cli.directory().resolve(name);
    }

    private void assertNoUnshownFailure() {
        assertThat(failure).as("a failure that no '%s' follows", EXIT_CODE).isNull();
    }

    /** The clock moves while the reader waits, since a delivered file has to lie still for some seconds. */
    private void awaitHeadline(String headline) {
        Served served = requireNonNull(server, "the page is quoted before serve has started");
        eventually().untilAsserted(() -> {
            clock.advance(Duration.ofSeconds(2));
            assertShows(served.page("/").select("h1").text(), headline);
        });
    }

    /** The shown line must be a whole printed line, apart from the widths of columns and what {@code …} stands for. */
    private static void assertShows(String printed, String shown) {
        Pattern line = Pattern.compile(Splitter.on('…')
                .splitToStream(squeezed(shown))
                .map(Pattern::quote)
                .collect(joining(".*")));
        assertThat(printed.lines().map(TutorialTest::squeezed))
                .as("the line '%s'", shown)
                .anyMatch(line.asMatchPredicate());
    }

    private static String squeezed(String line) {
        return line.strip().replaceAll(" +", " ");
    }
}
