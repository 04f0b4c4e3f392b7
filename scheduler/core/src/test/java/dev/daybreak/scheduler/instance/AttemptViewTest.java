package dev.daybreak.scheduler.instance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AttemptViewTest {
    @Test
    void aSecretThatWasStoredIsBlankedOutOfTheScriptItsStatementsAndTheLog() {
        AttemptView stored = thatRan("SELECT md5('pepper')");

        assertThat(stored.blankedBy(sql -> sql.replace("pepper", "***"))).isEqualTo(thatRan("SELECT md5('***')"));
    }

    private static AttemptView thatRan(String sql) {
        return new AttemptView(
                1,
                1,
                1,
                "7@here",
                Optional.empty(),
                "",
                Optional.empty(),
                Instant.EPOCH,
                Optional.empty(),
                sql,
                "line 1: " + sql,
                List.of(new StatementRun(1, sql, 1, 5, List.of())));
    }
}
