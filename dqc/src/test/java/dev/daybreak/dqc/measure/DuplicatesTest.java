package dev.daybreak.dqc.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.CheckResult;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DuplicatesTest {

    private final CheckedTask task = new CheckedTask();

    @BeforeEach
    void storeTwoDays() {
        task.sql("""
                INSERT INTO item PARTITION (ds, venture) VALUES
                (1, 1.0, 'paid', '20221001', 'SG'), (2, 1.0, 'sent', '20221001', 'SG'), (3, 1.0, 'paid', '20220930', 'SG')""");
    }

    @Test
    void anAppendIsJudgedWithThePartitionsThatItJoins() {
        List<CheckResult> results = task.runScript(
                1,
                "INSERT INTO item PARTITION (ds='20221001', venture='SG') VALUES (1, 5.0, 'paid'), (3, 5.0, 'sent')",
                "unique(id)",
                "duplicate_rate(id) < 30%",
                "duplicate_count(id) by status = 0",
                "sum(price) > 0");

        assertThat(results)
                .extracting(CheckedTask::outcome)
                .containsExactly("BLOCK 1", "PASS 0.25", "BLOCK 1", "PASS 0", "PASS 10");
        assertThat(results.get(0).sample().rows()).containsExactly(List.of("1", "2"));
    }

    @Test
    void anOverwriteIsJudgedAloneAndInOneScan() {
        assertThat(task.run(1, "(1, 5.0, 'paid', 'SG')", "unique(id)", "sum(price) > 0"))
                .extracting(CheckedTask::outcome)
                .containsExactly("PASS 0", "PASS 5");
        assertThat(task.queries()).hasSize(1);
    }
}
