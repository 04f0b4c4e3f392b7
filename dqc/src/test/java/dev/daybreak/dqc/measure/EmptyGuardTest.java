package dev.daybreak.dqc.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyGuardTest {

    private static final String ROW = " SELECT 1, 1.0, 'paid'";
    private static final String NO_ROW = ROW + " WHERE false";
    private static final String REMOVES = "which would remove 1 row that this instance published";

    private final CheckedTask task = new CheckedTask();

    @ParameterizedTest
    @CsvSource({
        "allow_empty,                       false",
        "not_empty warn,                    false",
        "row_count >= 0,                    false",
        "row_count = (SELECT 0),            false",
        "row_count drop vs 1d warn 10%,     false",
        "row_count rise vs 1d warn 10%,     true",
        "row_count anomaly warn,            true",
        "row_count < 9,                     true",
        "not_null(id) warn,                 true"
    })
    void onlyARuleThatHasJudgedMissingRowsReplacesTheDefault(String rule, boolean holds) {
        task.sql(overwrite(1, "SG") + ROW);
        run(2, overwrite(2, "SG") + ROW);

        assertThat(run(2, overwrite(2, "SG") + NO_ROW, rule).stream().anyMatch(CheckResult::holds))
                .isEqualTo(holds);
    }

    @Test
    void rowsThatWereNeverCountedAreKnownByTheirFiles() {
        run(1, overwrite(1, "SG") + ROW, "allow_empty");

        assertThat(run(1, overwrite(1, "SG") + NO_ROW).get(0).summary()).contains(REMOVES);
    }

    @Test
    void anotherDatesRowsAreNotItsOwn() {
        run(1, overwrite(1, "SG") + ROW);
        run(2, overwrite(1, "SG") + ROW);

        assertThat(outcome(run(1, overwrite(1, "SG") + NO_ROW))).isEqualTo("WARN 0");
    }

    @Test
    void anEmptyAppendIsBlockedOnlyIfItsEarlierRowsAreTakenBack() {
        String append = "INSERT INTO item PARTITION (ds='20221001', venture='SG')";
        run(1, append + ROW);

        assertThat(task.runGuarded(1, EmptyGuardTest::takeBack, append + NO_ROW)
                        .get(0)
                        .summary())
                .contains(REMOVES);
        assertThat(outcome(run(1, append + NO_ROW))).isEqualTo("WARN 0");
    }

    @Test
    void oneEmptiedPartitionAmongFilledOnesIsBlocked() {
        String first = overwrite(1, "SG") + ROW + ";";
        assertThat(outcome(run(1, first + overwrite(1, "ID") + NO_ROW))).isEqualTo("PASS 1");
        run(1, first + overwrite(1, "ID") + ROW);

        assertThat(run(1, first + overwrite(1, "ID") + NO_ROW).get(0).summary())
                .contains("row_count is 0 in ds=20221001/venture=ID, " + REMOVES);
    }

    @Test
    void aTableThatIsMadeAgainLosesItsRowsToo() {
        run(1, overwrite(1, "SG") + ROW);

        assertThat(run(1, "DROP TABLE item; CREATE TABLE item AS SELECT 'x' AS other WHERE false")
                        .get(0)
                        .summary())
                .contains(REMOVES);
    }

    @Test
    void datesThatWereFilledByHandCount() {
        task.sql(overwrite(1, "SG") + ROW + ";" + overwrite(2, "SG") + ROW + ";" + overwrite(3, "SG") + ROW);

        assertThat(outcome(run(4, dynamic(4, false)))).isEqualTo("BLOCK 0");
    }

    @Test
    void anEmptyDateCountsThoughItLeftNoPartition() {
        List.of(1, 2, 3, 4).forEach(day -> run(day, dynamic(day, day != 2)));

        assertThat(outcome(run(5, dynamic(5, false)))).isEqualTo("WARN 0");
    }

    private static void takeBack(Workspace workspace) {
        WorkingTable table = workspace.revisions().table(TableName.of("item")).orElseThrow();
        StoredFile file = table.files(PartitionFilter.ALL).get(0);
        workspace.revisions().takeBack(table, file.partition(), file.change().orElseThrow());
    }

    private static String overwrite(int day, String venture) {
        return "INSERT OVERWRITE TABLE item PARTITION (ds='%d', venture='%s')".formatted(20221000 + day, venture);
    }

    private static String dynamic(int day, boolean hasRows) {
        return "INSERT OVERWRITE TABLE item PARTITION (ds, venture) %s, '%d', 'SG' WHERE %s"
                .formatted(ROW, 20221000 + day, hasRows);
    }

    private List<CheckResult> run(int day, String script, String... checks) {
        return task.runGuarded(day, workspace -> {}, script, checks);
    }

    private static String outcome(List<CheckResult> results) {
        return CheckedTask.outcome(results.get(0));
    }
}
