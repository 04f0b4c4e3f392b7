package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code unique} on a table that grows by appends. */
class UniqueRowsTest {

    @Test
    void anAppendThatRepeatsAnEarlierDaysKeyIsBlocked(@TempDir Path directory) {
        Cli cli = new Cli(directory).withSharedState().write("tasks/member.sql", """
                --@check=unique(id)
                CREATE TABLE IF NOT EXISTS member (id BIGINT);
                INSERT INTO member VALUES (7), (${bizdate});
                """);

        String printed = cli.run("backfill", "--from", "20221001", "--to", "20221002")
                .exited(1)
                .out();

        assertThat(printed).contains("BLOCKED member 20221002: member: unique(id): duplicate_count(id) is 1");
        assertThat(cli.rows("SELECT id FROM member ORDER BY id")).containsExactly("7", "20221001");
    }
}
