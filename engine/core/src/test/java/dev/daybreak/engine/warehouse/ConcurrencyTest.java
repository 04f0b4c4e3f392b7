package dev.daybreak.engine.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
    private static final TableName T = TableName.of("t");

    private final TestWarehouse house = new TestWarehouse();
    private final Warehouse warehouse = house.warehouse();

    @BeforeEach
    void createTables() {
        house.run("""
                CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING); CREATE TABLE u (n BIGINT);
                INSERT INTO t PARTITION (ds='1') VALUES (1); INSERT INTO u VALUES (1)""");
    }

    @Test
    void aWorkspaceSeesAllTablesAsTheyWereWhenItBegan() {
        try (Workspace reader = house.begin()) {
            house.run("INSERT INTO t PARTITION (ds='1') VALUES (2); DROP TABLE u; CREATE VIEW v AS SELECT 1 AS n");

            assertThat(TestWarehouse.rows(reader, "SELECT n FROM t UNION ALL SELECT n FROM u"))
                    .containsExactly("1", "1");
            assertThat(TestWarehouse.rows(reader, "SHOW TABLES")).containsExactly("t", "u");
        }
    }

    @Test
    void metadataThatWasWrittenAheadServesOnlyTheSameEditOfTheSameVersion() {
        ChangeSet same = stagedWithMetadata("INSERT INTO u VALUES (2)", "SELECT 1");
        List<Path> ahead = house.files(".metadata.json");
        warehouse.publish(same);
        assertThat(house.files(".metadata.json")).hasSameElementsAs(ahead);

        warehouse.publish(stagedWithMetadata("INSERT INTO u VALUES (3)", "INSERT INTO u VALUES (4)"));

        ChangeSet overtaken = stagedWithMetadata("INSERT INTO u VALUES (5)", "SELECT 1");
        house.run("INSERT INTO u VALUES (6)");
        warehouse.publish(overtaken);

        ChangeSet held = stagedWithMetadata("INSERT INTO u VALUES (7)", "SELECT 1");
        new Sweeper(warehouse).sweep(Duration.ZERO, Duration.ZERO, () -> List.of(held));
        warehouse.publish(held);

        house.reopen(warehouse.root());
        assertThat(house.run("SELECT n FROM u")).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6", "7");
    }

    private ChangeSet stagedWithMetadata(String before, String after) {
        try (Workspace workspace = house.begin()) {
            TestWarehouse.rows(workspace, before);
            workspace.writeMetadataAhead().get();
            TestWarehouse.rows(workspace, after);
            return workspace.finish();
        }
    }

    @Test
    void nothingIsPublishedUnlessTheCallersTransactionCommits() throws SQLException {
        ChangeSet changes = house.stage("INSERT INTO u VALUES (2); DROP TABLE t; CREATE TABLE w AS SELECT 1 AS n");
        List<Path> withStaged = house.files(".parquet");
        try (Connection connection = warehouse.database().getConnection()) {
            connection.setAutoCommit(false);
            warehouse.prepare(changes).apply(connection);
            connection.rollback();
        }

        warehouse.discard(changes);

        assertThat(house.run("SHOW TABLES")).containsExactly("t", "u");
        assertThat(house.run("SELECT n FROM u")).containsExactly("1");
        assertThat(house.files(".parquet")).hasSize(withStaged.size() - 2);
    }

    @Test
    void aCommitThatDidLandIsNeitherDiscardedNorRepeated() {
        ChangeSet changes = house.stage("INSERT INTO u VALUES (2)");
        warehouse.publish(changes);

        warehouse.discard(changes);

        assertThatThrownBy(() -> warehouse.publish(changes)).hasMessageContaining("published already");
        assertThat(house.run("SELECT n FROM u")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void writesToOtherPartitionsMergeEvenAfterPreparing() {
        Commit prepared = warehouse.prepare(
                house.stage("INSERT OVERWRITE TABLE t PARTITION (ds='2') SELECT n + 1 FROM t WHERE ds = '1'"));
        house.run("INSERT OVERWRITE TABLE t PARTITION (ds='3') VALUES (3); ALTER TABLE t ADD COLUMNS (note STRING)");

        assertThat(warehouse.apply(prepared))
                .extracting(Publication::staleReads, Publication::overtaken)
                .containsExactly(Set.of(), Set.of());
        assertThat(house.run("SELECT n, note FROM t")).containsExactly("1,null", "2,null", "3,null");
    }

    @Test
    void rewritingWhatHasChangedIsAConflict() {
        ChangeSet changes = house.stage("INSERT OVERWRITE TABLE u SELECT n + 10 FROM u");
        house.run("INSERT INTO u VALUES (2)");

        assertThatThrownBy(() -> warehouse.publish(changes))
                .isInstanceOf(ConflictException.class)
                .hasMessageStartingWith("u was changed");
    }

    @Test
    void writingToATableThatWasDroppedOrReshapedIsAConflict() {
        ChangeSet intoT = house.stage("INSERT INTO t PARTITION (ds='2') VALUES (2)");
        ChangeSet intoU = house.stage("INSERT INTO u VALUES (2)");
        house.run("DROP TABLE t; DROP TABLE u; CREATE TABLE u (n STRING)");

        assertThatThrownBy(() -> warehouse.publish(intoT)).hasMessage("t was dropped meanwhile");
        assertThatThrownBy(() -> warehouse.publish(intoU)).hasMessage("u was given other columns meanwhile");
    }

    @Test
    void anInputThatAppearedMeanwhileMakesTheResultStaleUnlessALaterDateWroteIt() {
        String script = "INSERT INTO u SELECT n FROM t WHERE ds >= '2'";
        ChangeSet earlier = house.stage(house.onDay(1), script);
        ChangeSet sameDay = house.stage(house.onDay(2), script);
        house.run(house.onDay(2), "INSERT INTO t PARTITION (ds='2') VALUES (2)");

        assertThat(warehouse.publish(earlier))
                .extracting(Publication::staleReads, Publication::overtaken)
                .containsExactly(Set.of(), Set.of(T));
        assertThat(warehouse.publish(sameDay).staleReads()).containsExactly(T);
    }

    @Test
    void twoAttemptsThatCreateOneTableBothKeepTheirPartitionsUnlessTheyDropItFirst() {
        String script =
                "CREATE TABLE IF NOT EXISTS w (n INT) PARTITIONED BY (ds STRING); INSERT INTO w PARTITION (ds) VALUES ";
        ChangeSet first = house.stage(script + "(1, '1')");
        ChangeSet second = house.stage(script + "(2, '2')");
        ChangeSet dropping = house.stage("DROP TABLE IF EXISTS w; " + script + "(3, '3')");

        warehouse.publish(first);
        warehouse.publish(second);
        assertThat(house.run("SELECT n FROM w")).containsExactly("1", "2");

        warehouse.publish(dropping);
        assertThat(house.run("SELECT n FROM w")).containsExactly("3");
    }

    @Test
    void carryingForwardATableThatAnotherHasJustCreatedIsAConflict() {
        String script = "CREATE TABLE IF NOT EXISTS w (n BIGINT); INSERT OVERWRITE TABLE w SELECT count(*) FROM w";
        ChangeSet changes = house.stage(script);
        house.run(script);

        assertThatThrownBy(() -> warehouse.publish(changes)).isInstanceOf(ConflictException.class);
    }

    @Test
    void racingIncrementsFromSeparateWarehousesLoseNothing() {
        ExecutorService threads = Executors.newFixedThreadPool(3);
        List<CompletableFuture<Void>> racers = IntStream.range(0, 3)
                .mapToObj(racer ->
                        Warehouse.open(warehouse.root(), warehouse.database(), Optional.empty(), house.clock()))
                .map(own -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 4).forEach(round -> increment(own)), threads))
                .toList();
        racers.forEach(CompletableFuture::join);
        threads.shutdown();

        assertThat(house.run("SELECT n FROM u")).containsExactly("13");
    }

    private void increment(Warehouse own) {
        try (Workspace workspace = Workspace.begin(own, house.options())) {
            TestWarehouse.rows(workspace, "INSERT OVERWRITE TABLE u SELECT n + 1 FROM u");
            own.publish(workspace.finish());
        } catch (ConflictException lost) {
            increment(own);
        }
    }
}
