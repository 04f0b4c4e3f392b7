package dev.daybreak.sql.resolve;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.problem.Effort;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnPatternTest {
    private static final long STEPS = 2_000_000;

    @Test
    void aPatternThatWouldBacktrackForYearsRunsOutOfEffort() {
        for (String endless : List.of(".*".repeat(7) + "b", "(|)".repeat(60) + "(?!)", "(a?|b?)".repeat(40) + "(?!)")) {
            assertThatThrownBy(() -> Effort.within(STEPS, () -> new ColumnPattern(endless).matches("a".repeat(100))))
                    .hasMessageContaining("too large");
        }
    }

    @Test
    void leavingManyColumnsOutOfAWideTableIsAffordable() {
        List<String> names =
                IntStream.range(100, 600).mapToObj(i -> "amount_" + i).toList();
        var allButThirty = new ColumnPattern(names.stream().limit(30).collect(joining("|", "(", ")?+.+")));

        long kept = Effort.within(
                STEPS, () -> names.stream().filter(allButThirty::matches).count());

        assertThat(kept).isEqualTo(470);
    }
}
