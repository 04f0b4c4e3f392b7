package dev.daybreak.engine.workspace;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
    private static final TableName T = TableName.of("t");

    private final TestWarehouse house = new TestWarehouse();

    @BeforeEach
    void createTable() {
        house.run("CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING)");
        house.run(house.onDay(1), "INSERT INTO t PARTITION (ds='1') VALUES (1)");
        house.run(house.onDay(3), "INSERT INTO t PARTITION (ds='3') VALUES (3)");
    }

    @Test
    void theFootprintHasAbsentPartitionsButNotTheScriptsOwnOutput() {
        Footprint footprint = house.stage("""
                INSERT OVERWRITE TABLE t PARTITION (ds='4') SELECT n FROM t WHERE ds = '2';
                SELECT * FROM t WHERE ds = '4'""").footprint();

        List<Partition> days = Stream.of("1", "2", "4")
                .map(day -> new Partition(Map.of("ds", day)))
                .toList();
        assertThat(days)
                .filteredOn(requireNonNull(footprint.reads().get(T))::matches)
                .containsExactly(days.get(1));
        assertThat(days)
                .filteredOn(requireNonNull(footprint.writes().get(T))::matches)
                .containsExactly(days.get(2));
    }

    @Test
    void refusesAFullScanWhenAskedTo() {
        String strict = "SET odps.sql.allow.fullscan=false;\nSELECT n FROM t";

        assertThatThrownBy(() -> house.run(strict)).hasMessageStartingWith("test.sql:2:15: error INVALID_STATEMENT");
        assertThat(house.run(strict + " WHERE ds = '3'")).containsExactly("3");
    }

    @Test
    void slicesTellStagedRowsFromStoredOnes() {
        try (Workspace workspace = house.begin()) {
            TestWarehouse.rows(workspace, "INSERT INTO t PARTITION (ds='1') VALUES (10), (20)");
            Relation sum = workspace
                    .resolver()
                    .resolve(TestWarehouse.parse("SELECT sum(n) FROM t").get(0), workspace.schemas())
                    .relations()
                    .get(0);

            assertThat(Stream.of(Slice.STAGED, new Slice.Stored(PartitionFilter.ALL), Slice.VISIBLE))
                    .extracting(slice ->
                            workspace.query(sum, scan -> slice).values().get(0).get(0))
                    .containsExactly(30L, 4L, 34L);
            assertThat(workspace.outputs())
                    .singleElement()
                    .extracting(Output::rows)
                    .isEqualTo(2L);
        }
    }

    @Test
    void heldDataCanBeQueriedWhileOthersSeeTheOld() {
        ChangeSet held = house.stage("INSERT OVERWRITE TABLE t PARTITION (ds='1') VALUES (-1)");

        try (Workspace workspace = Workspace.over(house.warehouse(), house.options(), held)) {
            assertThat(TestWarehouse.rows(workspace, "SELECT n FROM t")).containsExactly("-1", "3");
        }
        assertThat(house.run("SELECT n FROM t")).containsExactly("1", "3");
    }

    @Test
    void theNextWorkspaceKeepsVariablesAndSeesNewCommits() {
        Workspace first = house.begin();
        TestWarehouse.rows(first, "@step := 10");
        house.run("INSERT INTO t PARTITION (ds='4') VALUES (4)");

        try (Workspace second = first.next()) {
            assertThat(TestWarehouse.rows(second, "SELECT max(n) + @step FROM t"))
                    .containsExactly("14");
        }
    }

    @Test
    void fetchesTheFirstRowsInOrderAndSaysThatThereAreMore() {
        try (Workspace workspace =
                Workspace.begin(house.warehouse(), house.options().fetchingAtMost(1))) {
            Rows rows = workspace
                    .execute(TestWarehouse.parse("SELECT n FROM t ORDER BY n DESC")
                            .get(0))
                    .rows();

            assertThat(rows.values()).containsExactly(List.of(3L));
            assertThat(rows.truncated()).isTrue();
        }
    }

    @Test
    void cancelStopsAStatementThatWouldNeverEnd() throws InterruptedException {
        house.run("CREATE TABLE big AS SELECT explode(split(repeat('ab,', 2000), ',')) AS s");
        CountDownLatch started = new CountDownLatch(1);
        try (Workspace workspace =
                Workspace.begin(house.warehouse(), house.options().loggingSqlTo(sql -> started.countDown()))) {
            CompletableFuture<List<String>> result = CompletableFuture.supplyAsync(
                    () -> TestWarehouse.rows(
                            workspace,
                            "CREATE TABLE never AS SELECT max(md5(concat(a.s, b.s, c.s, d.s))) AS m FROM big a, big b, big c, big d"));
            started.await();

            workspace.cancel();

            assertThatThrownBy(result::join).hasCauseInstanceOf(CancellationException.class);
        }
        assertThat(house.files(".pin")).isEmpty();
    }

    @Test
    void sqlCannotReadOutsideTheProject(@TempDir Path elsewhere) throws IOException {
        Path file = Files.writeString(elsewhere.resolve("other.csv"), "n\n1\n");

        assertThatThrownBy(() -> house.run("LOAD INTO TABLE t PARTITION (ds='1') FROM LOCATION '" + file + "'"))
                .hasMessageContaining("BAD_FILE");
    }
}
