package dev.daybreak.app.web.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.query.ScriptQueries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private static final String SCRIPT = "SELECT n FROM v;";

    @Test
    void foldsWhatIsFarFromAnyEdit() {
        String before = lines(1, 20);
        assertThat(LineDiff.of(before, before.replace("\n10\n", "\nten\n") + "\nend")
                        .lines())
                .extracting(LineDiff.Line::text)
                .containsExactly(
                        "6 unchanged lines",
                        "7",
                        "8",
                        "9",
                        "10",
                        "ten",
                        "11",
                        "12",
                        "13",
                        "4 unchanged lines",
                        "18",
                        "19",
                        "20",
                        "end");
        assertThat(LineDiff.of(before, "\uFEFF" + before.replace("\n", "\r\n")).lines())
                .isEmpty();
    }

    @Test
    void givesUpTheSearchWhenNearlyAllDiffers() {
        LineDiff diff = LineDiff.of(lines(1, 2_000), lines(3_001, 5_000));
        assertThat(diff.exact()).isFalse();
        assertThat(diff.lines()).hasSize(4_000);
    }

    @Test
    void namesWhatChangedBesidesTheScript() {
        Map<String, String> before =
                Map.of("view v", "1", "resource a.py", "1", "setting clock", "1", "function f", "1");
        assertThat(findings(
                        SCRIPT,
                        Optional.of(before),
                        Map.of("view v", "1", "resource a.py", "2", "setting clock", "2", "view w", "1")))
                .containsExactly(
                        "The script is the same.",
                        "The resource a.py has changed.",
                        "The setting clock has changed.",
                        "It now uses the view w.",
                        "It no longer uses the function f.");
    }

    @Test
    void neverShowsNothingWithoutAWord() {
        assertThat(findings(SCRIPT, Optional.empty(), Map.of("view v", "1")).get(1))
                .contains("did not record what", "view v");
        var stored = new ScriptQueries.Version("SELECT '***';", Optional.of(Map.of()));
        assertThat(Changes.between(
                                Optional.of(stored),
                                Task.Kind.SQL,
                                "SELECT 'secret';",
                                new TreeMap<>(),
                                text -> text.replace("secret", "***"))
                        .findings())
                .contains("A secret in it may have changed. Secrets are neither stored nor compared.");
        assertThat(Changes.between(Optional.empty(), Task.Kind.SQL, SCRIPT, new TreeMap<>(), text -> text)
                        .findings())
                .containsExactly("It ran before scripts were stored, so what has changed cannot be told.");
    }

    private static List<String> findings(String old, Optional<Map<String, String>> before, Map<String, String> now) {
        return Changes.between(
                        Optional.of(new ScriptQueries.Version(old, before)),
                        Task.Kind.SQL,
                        SCRIPT,
                        new TreeMap<>(now),
                        text -> text)
                .findings();
    }

    private static String lines(int from, int to) {
        return IntStream.rangeClosed(from, to).mapToObj(String::valueOf).collect(Collectors.joining("\n"));
    }
}
