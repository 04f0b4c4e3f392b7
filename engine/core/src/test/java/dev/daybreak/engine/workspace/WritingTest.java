package dev.daybreak.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.sql.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WritingTest {
    private final TestWarehouse house = new TestWarehouse();

    @BeforeEach
    void createTable() {
        house.run("""
                CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING, shop STRING);
                INSERT INTO t PARTITION (ds, shop) VALUES (1, '1', 'a'), (2, '1', 'b'), (3, '2', 'a')""");
    }

    @Test
    void dynamicOverwriteReplacesOnlyThePartitionsThatGetRows() {
        house.run("INSERT OVERWRITE TABLE t PARTITION (ds='1', shop) SELECT 9, 'b'");

        assertThat(house.run("SELECT * FROM t")).containsExactly("1,1,a", "9,1,b", "3,2,a");
    }

    @Test
    void overwriteWithNoRowsEmptiesAStaticPartitionAndTouchesNoDynamicOne() {
        house.run("""
                INSERT OVERWRITE TABLE t PARTITION (ds, shop) SELECT * FROM t WHERE n < 0;
                INSERT OVERWRITE TABLE t PARTITION (ds='2', shop='a') SELECT 1 WHERE false""");

        assertThat(house.run("SELECT n FROM t")).containsExactly("1", "2");
        assertThat(house.run("SHOW PARTITIONS t")).containsExactly("ds=1/shop=a", "ds=1/shop=b", "ds=2/shop=a");
        assertThat(house.run("SELECT max_pt('t')")).containsExactly("1");
    }

    @Test
    void partitionValuesAreOnlyText() {
        house.run("INSERT INTO t PARTITION (ds='x', shop) VALUES (4, '../a b=%'), (5, 'NULL'), (6, repeat('中', 80))");
        house.reopen(house.warehouse().root());

        assertThat(house.run("SELECT n, shop FROM t WHERE ds = 'x'"))
                .containsExactly("4,../a b=%", "5,NULL", "6," + "中".repeat(80));
    }

    @Test
    void refusesANullPartitionKeyAndLeavesNoFile() {
        List<Path> before = house.files(".parquet");

        assertThatThrownBy(() ->
                        house.run("SELECT 1;\nINSERT INTO t PARTITION (ds='3', shop) SELECT 1, CAST(NULL AS STRING)"))
                .hasMessageStartingWith("test.sql:2:1: error BAD_VALUE: the partition key shop of t is NULL");
        assertThat(house.files(".parquet")).isEqualTo(before);
    }

    @Test
    void aRunTimeErrorNamesThePlaceAndTheValue() {
        assertThatThrownBy(
                        () -> house.run(
                                "SET odps.function.strictmode=true;\n  SELECT CAST(concat(shop, '?') AS BIGINT) FROM t WHERE n = 2"))
                .hasMessageStartingWith("test.sql:2:10: error BAD_VALUE")
                .hasMessageContaining("b?")
                .hasMessageNotContaining("read_parquet");
    }

    @Test
    void eachInsertOfAMultiInsertReadsTheTableAsItWas() {
        house.run("""
                CREATE TABLE total (n BIGINT);
                FROM t INSERT OVERWRITE TABLE t PARTITION (ds='1', shop='a') SELECT 100 WHERE n = 1
                INSERT OVERWRITE TABLE total SELECT sum(n)""");

        assertThat(house.run("SELECT n FROM total")).containsExactly("6");
    }

    @Test
    void updateDeleteAndMergeRewriteOnlyThePartitionsThatChange() {
        ChangeSet update = house.stage("UPDATE t SET n = n * 10 WHERE n = 2");
        house.warehouse().publish(update);
        house.run("""
                DELETE FROM t WHERE ds = '2';
                MERGE INTO t USING (SELECT 1 AS n UNION ALL SELECT 7) s ON t.n = s.n
                WHEN MATCHED THEN UPDATE SET n = -1
                WHEN NOT MATCHED THEN INSERT VALUES (s.n, '3', 'c')""");

        assertThat(update.tables().get(0).writes())
                .extracting(write -> write.partition().toString())
                .containsExactly("ds=1/shop=b");
        assertThat(house.run("SELECT * FROM t")).containsExactly("-1,1,a", "20,1,b", "7,3,c");
    }

    @Test
    void aTableThatIsCreatedAndDroppedLeavesNoTrace() {
        ChangeSet changes = house.stage("""
                DROP TABLE IF EXISTS tmp; CREATE TABLE tmp AS SELECT n FROM t WHERE ds = '1';
                INSERT OVERWRITE TABLE t PARTITION (ds='3', shop='a') SELECT sum(n) FROM tmp;
                DROP TABLE tmp""");
        house.warehouse().publish(changes);

        assertThat(changes.footprint().reads()).containsOnlyKeys(TableName.of("t"));
        assertThat(changes.footprint().writes()).containsOnlyKeys(TableName.of("t"));
        assertThat(house.files("tmp")).isEmpty();
        assertThat(house.run("SELECT n FROM t WHERE ds = '3'")).containsExactly("3");
    }

    @Test
    void everyTypeSurvivesStorage() {
        house.run("""
                CREATE TABLE `types` (a TINYINT, b VARCHAR(3), c DECIMAL(9,2), d DATE, e DATETIME, f TIMESTAMP, g FLOAT,
                    h ARRAY<STRUCT<x:SMALLINT, y:DATE>>, i MAP<STRING, ARRAY<INT>>) PARTITIONED BY (p INT);
                INSERT INTO `types` PARTITION (p=07) SELECT 1Y, 'abc', 1.5BD, DATE '1500-01-01', DATETIME '1988-04-17 02:30:00',
                    TIMESTAMP '2022-10-01 08:00:00.123456', CAST(0.5 AS FLOAT),
                    array(named_struct('x', 2S, 'y', DATE '2022-10-01')), map('k', array(1, NULL))""");
        house.reopen(house.warehouse().root());

        assertThat(house.run("SELECT * FROM `types` WHERE p = 7"))
                .containsExactly(
                        "1,abc,1.50,1500-01-01,1988-04-17T02:30,2022-10-01T08:00:00.123456,0.5,[{x=2, y=2022-10-01}],{k=[1, null]},7");
        assertThat(house.run("SHOW PARTITIONS `types`")).containsExactly("p=7");
        try (Workspace workspace = house.begin()) {
            assertThat(workspace
                            .schemas()
                            .find(TableName.of("types"))
                            .orElseThrow()
                            .columns())
                    .extracting(column -> column.type().toString())
                    .containsExactly(
                            "TINYINT",
                            "VARCHAR(3)",
                            "DECIMAL(9,2)",
                            "DATE",
                            "DATETIME",
                            "TIMESTAMP",
                            "FLOAT",
                            "ARRAY<STRUCT<x:SMALLINT,y:DATE>>",
                            "MAP<STRING,ARRAY<INT>>");
        }
    }

    @Test
    void writesRowsInTheOrderThatTheTableOrTheQueryAsksFor() {
        house.run("""
                CREATE TABLE clustered (n BIGINT) CLUSTERED BY (n) SORTED BY (n DESC) INTO 4 BUCKETS;
                INSERT INTO clustered SELECT n FROM t;
                CREATE TABLE arranged AS SELECT n FROM t DISTRIBUTE BY shop SORT BY n DESC;
                CREATE TABLE bucketed (n BIGINT) CLUSTERED BY (n) INTO 4 BUCKETS;
                INSERT INTO bucketed SELECT n FROM clustered""");

        assertThat(house.run("SELECT n FROM clustered")).containsExactly("3", "2", "1");
        assertThat(house.run("SELECT n FROM arranged")).containsExactly("3", "2", "1");
        assertThat(house.run("SELECT n FROM bucketed")).containsExactly("1", "2", "3");
    }

    @Test
    void sortByHoldsInsideEachDynamicPartition() {
        house.run("""
                INSERT INTO t PARTITION (ds='big', shop)
                SELECT id * 7919L % 600011 AS n, CAST(id % 2 AS STRING) AS shop
                FROM (SELECT EXPLODE(SEQUENCE(1, 600000)) AS id) ids DISTRIBUTE BY rand() SORT BY shop, n""");

        assertThat(house.run("SELECT n FROM t WHERE ds = 'big' AND shop = '1' AND n % 100 = 0"))
                .map(Long::valueOf)
                .hasSizeGreaterThan(2000)
                .isSorted();
    }

    @Test
    void manyDynamicPartitionsEachGetTheirOwnRowsInOrderAndLeaveNoOtherFile() {
        int before = house.files(".parquet").size();
        house.run("""
                INSERT OVERWRITE TABLE t PARTITION (ds, shop)
                SELECT id AS n, CONCAT('d', id % 13) AS ds, CONCAT('店 "', id % 100) AS shop
                FROM (SELECT EXPLODE(SEQUENCE(1L, 3900L)) AS id) ids DISTRIBUTE BY rand() SORT BY n DESC""");

        assertThat(house.files(".parquet")).hasSize(before + 1300);
        // The catalog picks the files here, so one that is listed under the wrong partition would be missed.
        assertThat(house.run("SELECT n FROM t WHERE ds = 'd7' AND shop = '店 \"7'"))
                .containsExactly("2607", "1307", "7");
        assertThat(house.run("SELECT n FROM t WHERE ds = 'd5'"))
                .map(Long::valueOf)
                .hasSize(300)
                .allMatch(n -> n % 13 == 5);
    }

    /** Of 200 partitions some share a bucket, and their rows pass through a second file. */
    @Test
    void nestedValuesAndIntegerKeysSurviveAWriteIntoManyPartitions() {
        String rows = """
                SELECT IF(id % 2 = 0, ARRAY(NAMED_STRUCT('a', id, 'B', MAP('k', ARRAY(id, NULL)))), NULL) AS nested,
                    CAST(id / 7 AS DECIMAL(38, 18)) AS exact, CAST('NaN' AS DOUBLE) AS filename,
                    TIMESTAMP '2022-10-01 01:02:03.123456' AS moment, CAST(id - 100 AS TINYINT) AS shop
                FROM (SELECT EXPLODE(SEQUENCE(1L, 200L)) AS id) ids""";
        house.run("""
                CREATE TABLE typed (
                    nested ARRAY<STRUCT<a: BIGINT, b: MAP<STRING, ARRAY<BIGINT>>>>, exact DECIMAL(38, 18),
                    filename DOUBLE, moment TIMESTAMP) PARTITIONED BY (shop TINYINT);
                INSERT INTO typed PARTITION (shop)
                """ + rows);

        assertThat(house.run("SELECT * FROM typed")).containsExactlyInAnyOrderElementsOf(house.run(rows));
        assertThat(house.run("SHOW PARTITIONS typed")).hasSize(200).contains("shop=-99", "shop=0", "shop=100");
    }

    @Test
    void tooManyDynamicPartitionsAreRefusedBeforeTheyAreWritten() {
        try (Workspace workspace = house.begin()) {
            assertThatThrownBy(() -> TestWarehouse.rows(workspace, """
                            INSERT INTO t PARTITION (ds = '3', shop)
                            SELECT id, id FROM (SELECT EXPLODE(SEQUENCE(1L, 60001L)) AS id) ids"""))
                    .hasMessageContaining("at most 60,000 partitions");
            assertThat(house.files(".parquet")).hasSizeLessThan(3000);
        }
    }

    @Test
    void loadsAFileByItsHeader() throws IOException {
        Files.writeString(house.project().resolve("in.csv"), "other,N\n007,5\n");

        house.run("LOAD OVERWRITE TABLE t PARTITION (ds='1', shop='a') FROM LOCATION 'in.csv'");

        assertThat(house.run("SELECT n FROM t WHERE ds = '1'")).containsExactly("5", "2");
    }

    @Test
    void mergeCanChangeTheRowsThatTheSourceLacks() {
        house.run("""
                MERGE INTO t USING (SELECT 1 AS n) s ON t.n = s.n
                WHEN MATCHED THEN UPDATE SET n = 10
                WHEN NOT MATCHED BY SOURCE AND t.ds = '2' THEN DELETE""");

        assertThat(house.run("SELECT n FROM t ORDER BY n")).containsExactly("2", "10");
    }

    @Test
    void oneSubqueryCanSetSeveralColumns() {
        house.run("""
                CREATE TABLE u AS SELECT '1' AS day, 0L AS low, 0L AS high;
                UPDATE u SET (low, high) = (SELECT min(n), max(n) FROM t WHERE ds = u.day)""");

        assertThat(house.run("SELECT * FROM u")).containsExactly("1,1,2");
    }

    @Test
    void anEmptyPartitionValueIsRefused() {
        assertThatThrownBy(() -> house.run("INSERT INTO t PARTITION (ds = '3', shop) SELECT 1, ''"))
                .hasMessageContaining("the partition key shop of t is '' in some rows");
    }

    @Test
    void aJsonColumnKeepsItsType() {
        house.run("CREATE TABLE j (v JSON); INSERT INTO j VALUES (JSON '{\"a\": [7]}')");

        assertThat(house.run("SELECT CAST(v.a[0] AS BIGINT) + 1 FROM j")).containsExactly("8");
    }
}
