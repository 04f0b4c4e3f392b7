package dev.daybreak.engine.warehouse;

import static dev.daybreak.engine.warehouse.PlainFileIO.filesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;

class OutsideReadersTest {
    private static final Duration WEEK = Duration.ofDays(7);
    private static final String THREE_PARTITIONS = """
            CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING);
            INSERT INTO t PARTITION (ds) VALUES (1, '1'), (2, '2'), (3, '3')""";

    private final TestWarehouse house = new TestWarehouse();

    @Test
    void icebergsOwnCatalogReadsWhatWasPublished() throws IOException, SQLException {
        house.run("""
                CREATE TABLE t (n TINYINT COMMENT 'small', tags MAP<STRING, ARRAY<INT>>) PARTITIONED BY (ds STRING);
                INSERT INTO t PARTITION (ds) SELECT CAST(n AS TINYINT), NULL, ds FROM VALUES (1, 'a'), (2, 'b'), (3, 'b') v (n, ds)""");
        house.run("ALTER TABLE t ADD COLUMNS (price DECIMAL(9,2))");

        try (JdbcCatalog catalog =
                new JdbcCatalog(properties -> house.warehouse().files().io(), null, false)) {
            catalog.initialize(OutsideReaders.CATALOG_NAME, catalogProperties());
            assertThat(catalog.listTables(Namespace.of("default"))).containsExactly(TableIdentifier.of("default", "t"));
            Table table = catalog.loadTable(TableIdentifier.of("default", "t"));

            assertThat(table.schema().columns())
                    .extracting(column -> column.name() + " " + column.type())
                    .containsExactly("n int", "tags map<string, list<int>>", "price decimal(9, 2)", "ds string");
            try (CloseableIterable<FileScanTask> tasks =
                    table.newScan().filter(Expressions.equal("ds", "b")).planFiles()) {
                assertThat(tasks).extracting(task -> task.file().recordCount()).containsExactly(2L);
            }
        }
    }

    @Test
    void mergedManifestsKeepEveryFileInOrderAndLeaveNothingUnused() {
        house.run("CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING)");
        List<String> newestFirst = new ArrayList<>();
        for (int day = 1; day <= 34; day++) {
            house.run("INSERT OVERWRITE TABLE t PARTITION (ds = '%1$d') SELECT %1$d".formatted(day));
            newestFirst.add(0, "ds=" + day);
        }
        house.reopen(house.warehouse().root());

        TableMetadata table = load("t");
        assertThat(table.currentSnapshot().dataManifests(new PlainFileIO())).hasSize(2 + 2);
        assertThat(filesOf(table.metadataFileLocation())).hasSize(34);
        assertThat(house.warehouse()
                        .snapshot()
                        .table(TableName.of("t"))
                        .orElseThrow()
                        .files(PartitionFilter.ALL))
                .map(file -> file.partition().toString())
                .isEqualTo(newestFirst);
        assertThat(house.files(".avro"))
                .as("a list and a manifest for each commit")
                .hasSize(2 * 34);
    }

    @Test
    void noMapOfStatisticsIsNullSincePyIcebergAndPolarsFailOnThat() {
        house.run(THREE_PARTITIONS);

        assertThat(filesOf(load("t").metadataFileLocation()))
                .hasSize(3)
                .flatExtracting(DataFile::columnSizes, DataFile::valueCounts, DataFile::nullValueCounts)
                .doesNotContainNull();
    }

    @Test
    void aLoadedVersionStaysReadableAsLongAsItCouldBeRestored() {
        house.run(THREE_PARTITIONS);
        house.clock().advance(WEEK.multipliedBy(2));
        List<Path> loaded = paths(load("t"));
        house.run("DROP TABLE t");
        Sweeper sweeper = new Sweeper(house.warehouse());

        house.clock().advance(WEEK.minusSeconds(1));
        sweeper.sweep(WEEK, Duration.ZERO, List::of);
        assertThat(loaded).hasSize(3).allMatch(Files::exists);

        house.clock().advance(Duration.ofSeconds(2));
        sweeper.sweep(WEEK, Duration.ZERO, List::of);
        assertThat(loaded).noneMatch(Files::exists);
    }

    @Test
    void aVersionThatIsSetAsideCannotBeReached() throws SQLException {
        house.run(THREE_PARTITIONS);
        ChangeSet late = house.stage("INSERT OVERWRITE TABLE t PARTITION (ds='1') VALUES (10)");
        Commit commit = house.warehouse().prepare(late);
        try (Connection connection = house.warehouse().database().getConnection()) {
            commit.setAside(connection, TableName.of("t"), late.snapshot());
        }
        house.run("INSERT INTO t PARTITION (ds='4') VALUES (4)");

        TableMetadata present = load("t");
        assertThat(present.snapshots()).hasSize(1);
        assertThat(present.previousFiles()).hasSize(1);
        for (String version : List.of(
                present.metadataFileLocation(), present.previousFiles().get(0).file())) {
            assertThat(filesOf(version))
                    .isNotEmpty()
                    .noneMatch(file -> file.location().contains(late.id().toString()));
        }
    }

    @Test
    void afterAMoveEachTableIsListedAgainByItsNextWriteItsNextReaderOrHousekeeping() throws IOException {
        house.run(THREE_PARTITIONS + "; CREATE TABLE loaded AS SELECT 1 AS n; CREATE TABLE idle AS SELECT 1 AS n");
        ChangeSet held = house.stage("INSERT INTO loaded SELECT n + 1 FROM loaded");
        house.reopen(Files.move(house.warehouse().root(), house.project().resolve("moved")));
        OutsideReaders outside = new OutsideReaders(house.warehouse());

        house.run("INSERT OVERWRITE TABLE t PARTITION (ds='1') VALUES (10)");
        assertThat(paths(load("loaded"))).hasSize(1).allMatch(Files::exists);
        assertThat(outside.relist()).containsExactly(TableName.of("idle"));

        assertThat(outside.relist()).isEmpty();
        assertThat(paths(load("t"))).hasSize(3).allMatch(Files::exists);
        assertThat(house.run("SELECT n FROM t")).containsExactly("10", "2", "3");
        house.warehouse().publish(held);
        assertThat(house.run("SELECT n FROM loaded")).containsExactlyInAnyOrder("1", "2");
    }

    private TableMetadata load(String table) {
        return new OutsideReaders(house.warehouse()).metadata("default", table).orElseThrow();
    }

    private static List<Path> paths(TableMetadata version) {
        return filesOf(version.metadataFileLocation()).stream()
                .map(file -> Path.of(file.location()))
                .toList();
    }

    private Map<String, String> catalogProperties() throws SQLException {
        try (Connection connection = house.warehouse().database().getConnection()) {
            return Map.of(
                    "uri", connection.getMetaData().getURL(),
                    "jdbc.user", connection.getMetaData().getUserName(),
                    "jdbc.schema-version", "V1",
                    "warehouse", house.warehouse().root().toString());
        }
    }
}
