package dev.daybreak.app.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The courier example, from CSV files and PostgreSQL, through Python, back to PostgreSQL. */
class CourierTest {
    private static final String LANES =
            "SELECT concat_ws(' ', ds, lane, parcels, late, avg_minutes, fees) FROM lane_daily ORDER BY ds, lane";
    private static final List<String> FIRST_DAY =
            List.of("20221001 JHB-KUL 3 1 300 31.90", "20221001 KUL-PEN 2 0 330 7.25", "20221001 SIN-JHB 3 2 90 15.50");

    private final StateAddress shop = TestDatabases.unmigratedAddress();
    private Cli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws SQLException {
        // To a clock that is a minute ahead the files are old, so no run waits for them to stay unchanged.
        cli = new Cli(folder, Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)))
                .withExample("courier")
                .withSharedState();
        // Commands run in this JVM, whose environment cannot be set.
        cli.write(
                "daybreak.yml",
                cli.read("daybreak.yml")
                        .replace("${env:SHOP_URL}", shop.url())
                        .replace("${env:SHOP_USER}", String.valueOf(shop.user()))
                        .replace("${env:SHOP_PASSWORD}", String.valueOf(shop.password()))
                        .replace("retries: 2", "retries: 0"));
        inShop(cli.read("shop.sql"));
    }

    @Test
    void goodDaysReachPostgresOnceAndABadDayOnlyWhenApproved() throws SQLException {
        cli.run("validate", "--strict").succeeded();
        cli.run("backfill", "--from", "20221001", "--to", "20221003").exited(1);
        cli.run("run", "ads_lane_daily", "--bizdate", "20221001").succeeded();

        assertThat(inShop(LANES))
                .startsWith(FIRST_DAY.toArray(String[]::new))
                .endsWith(
                        "20221002 JHB-KUL 1 0 290 0.00",
                        "20221002 KUL-PEN 1 0 320 21.00",
                        "20221002 SIN-JHB 2 1 90 13.30")
                .hasSize(6);
        assertThat(cli.read("out/late_20221001.csv")).isEqualTo("""
                \ufefftracking_no,customer,carrier,minutes_late
                000120,'=Best Deals=,Straits Post,70
                000118,"Müller, Jonas",Swift,65
                """);

        cli.run("approve", "ads_lane_daily", "--bizdate", "20221003", "--reason", "a refund")
                .succeeded();

        assertThat(inShop(LANES)).hasSize(8).contains("20221003 JHB-KUL 1 0 310 -7.40");
    }

    @Test
    void aFailedExportIsRepeatedWithoutItsScript() throws SQLException {
        inShop("CREATE TABLE lane_daily (ds text)");

        Cli.Result failed = cli.run("run", "--bizdate", "20221001").exited(1);

        assertThat(failed.out() + failed.err()).contains("its tables are published", "has no column lane");
        assertThat(cli.rows("SELECT count(*) FROM ads_lane_daily")).containsExactly("3");

        inShop("DROP TABLE lane_daily");
        cli.run("run", "--bizdate", "20221001", "--resume").succeeded();

        assertThat(inShop(LANES)).isEqualTo(FIRST_DAY);
        assertThat(cli.run("logs", "ads_lane_daily", "--bizdate", "20221001").out())
                .contains("Attempt 2")
                .containsOnlyOnce("check PASS ads_lane_daily: not_empty");
    }

    @Test
    void aBadValueLeavesTheOldPartition() {
        String file = "data/parcels_20221002_swift.csv";
        cli.run("run", "ods_parcel", "--bizdate", "20221002").succeeded();
        cli.write(file, cli.read(file).replace("3.50", "free"));

        Cli.Result failed =
                cli.run("run", "ods_parcel", "--bizdate", "20221002").exited(1);

        assertThat(failed.out() + failed.err()).contains(file + ", line 3, column fee: cannot read 'free'");
        assertThat(cli.rows("SELECT sum(fee) FROM ods_parcel")).containsExactly("34.3");
    }

    @Test
    void theZippedLibraryIsItsSource() throws IOException {
        try (ZipFile zip = new ZipFile(
                cli.directory().resolve("resources/routekit-1.0.zip").toFile())) {
            for (String name : List.of("routekit/__init__.py", "routekit/legs.py")) {
                assertThat(zip.getInputStream(zip.getEntry(name))).hasContent(cli.read("library/" + name));
            }
        }
    }

    private List<String> inShop(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(shop.url(), shop.user(), shop.password());
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet result = statement.getResultSet(); result.next(); ) {
                    rows.add(result.getString(1));
                }
            }
        }
        return rows;
    }
}
