package dev.daybreak.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CompactionTest {
    private static final long LARGE = 10_000;

    private final TestWarehouse house = new TestWarehouse();

    @Test
    void mergesSmallFilesWithoutDisturbingThoseWhoReadThem() {
        house.run("CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING); CREATE TABLE total (n BIGINT)");
        house.run(house.onDay(2), "INSERT INTO t PARTITION (ds='2') VALUES (1);".repeat(8));
        house.run(house.onDay(1), "INSERT INTO t PARTITION (ds='1') VALUES (100)");
        ChangeSet held = house.stage("INSERT INTO total SELECT sum(n) FROM t");

        assertThat(new Compaction(house.warehouse(), house.options().engines()).run(() -> false))
                .isEqualTo(1);

        assertThat(house.run("EXPLAIN SELECT n FROM t")).first().isEqualTo("scan t: 2 files");
        assertThat(house.run("SELECT sum(n) FROM t")).containsExactly("108");

        assertThat(house.warehouse().publish(held).overtaken()).isEmpty();
    }

    @Test
    void mergedRowsCanStillBeTakenBack() {
        house.run("CREATE TABLE t (n BIGINT, tags ARRAY<STRING>) CLUSTERED BY (n) SORTED BY (n) INTO 2 BUCKETS");
        ChangeSet own = house.stage("INSERT INTO t VALUES (5, array('a')), (1, NULL)");
        house.warehouse().publish(own);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 7; i++) {
                house.run("INSERT INTO t VALUES (5, array('b'))");
            }
            assertThat(new Compaction(house.warehouse(), house.options().engines()).run(() -> false))
                    .isEqualTo(1);
        }
        house.run("INSERT INTO t VALUES (9, NULL)");

        try (Workspace workspace = Workspace.begin(house.warehouse(), house.options())) {
            WorkingTable table = workspace.revisions().table(TableName.of("t")).orElseThrow();
            assertThat(workspace.revisions().takeBack(table, Partition.WHOLE_TABLE, UUID.randomUUID()))
                    .isFalse();
            assertThat(workspace.revisions().takeBack(table, Partition.WHOLE_TABLE, own.id()))
                    .isTrue();
            house.warehouse().publish(workspace.finish());
        }

        assertThat(house.run("SELECT n, tags[0], count(*) FROM t GROUP BY n, tags[0] ORDER BY n"))
                .containsExactly("5,b,14", "9,null,1");
        assertThat(house.run("SELECT * FROM t WHERE n = 9")).containsExactly("9,null");
    }

    @Test
    void leavesALargeFileAsItIs() {
        house.run(
                "CREATE TABLE t AS SELECT md5(CAST(n AS STRING)) AS s FROM (SELECT EXPLODE(SEQUENCE(1, 1000)) AS n) ns");
        Path data = house.warehouse().root().resolve("default/t/data");
        house.run("INSERT INTO t VALUES ('late');".repeat(8));

        new Compaction(house.warehouse(), house.options().engines(), LARGE).run(() -> false);

        assertThat(house.run("EXPLAIN SELECT s FROM t")).first().isEqualTo("scan t: 2 files");
        assertThat(house.run("SELECT count(*), count_if(s = 'late') FROM t")).containsExactly("1008,8");
        assertThat(Disk.list(data))
                .filteredOn(file -> file.toFile().length() >= LARGE)
                .hasSize(1);
    }
}
