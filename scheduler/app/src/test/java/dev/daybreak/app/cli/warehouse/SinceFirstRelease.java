package dev.daybreak.app.cli.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;

/**
 * The part of a stored project that 0.1.0 could not make: what 0.2.0 added to the state. Its tasks are manual, which
 * keeps them out of the runs of the rest.
 */
final class SinceFirstRelease {
    private final Cli cli;

    /** @param users how many rows the database outside has */
    SinceFirstRelease(Cli cli, int users) {
        StateAddress shop = TestDatabases.freshAddress();
        try (StateDatabase outside = StateDatabase.openExternal(shop)) {
            outside.dsl().execute("CREATE TABLE users AS SELECT generate_series(1, " + users + ") AS id");
        }
        this.cli = cli.configure("connections: {shop: {url: '%s', user: '%s', password: '%s'}}"
                        .formatted(shop.url(), shop.user(), shop.password()))
                .write("tasks/member.sql", """
                        --@schedule=manual
                        CREATE TABLE IF NOT EXISTS member (id BIGINT);
                        LOAD INTO member FROM CONNECTION shop QUERY 'select id from users' INCREMENTAL BY id LOOKBACK 1;""")
                .write("tasks/price.sql", """
                        --@schedule=manual
                        --@param=unit=1
                        CREATE TABLE IF NOT EXISTS price (cost BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE price PARTITION (ds='${bizdate}')
                        SELECT n * ${unit} FROM (SELECT EXPLODE(SEQUENCE(1, 200)) AS n) t;""")
                .write("tasks/visit.sql", """
                        --@schedule=manual
                        CREATE TABLE IF NOT EXISTS visit (day BIGINT);
                        INSERT INTO visit SELECT ${dd} FROM gate;
                        UNLOAD FROM (SELECT ${bizdate} AS day) INTO LOCATION 'latest.csv';""");
    }

    /** Call it once alert 1 is open. */
    void store() {
        cli.run("sql", """
                CREATE SQL FUNCTION next_of(@n BIGINT) AS @n + 1;
                CREATE VIEW echo(@n BIGINT) AS SELECT @n AS n;
                CREATE TABLE gate AS SELECT 1 AS n""").succeeded();
        cli.run("alerts", "ack", "1", "--by", "ada", "--for", "72h").succeeded();
        cli.run("run", "member", "--bizdate", "20221001").succeeded();

        // With the rows gone, only the stored shapes can tell what a usual day looks like.
        cli.run("backfill", "price", "--from", "20220920", "--to", "20221003").succeeded();
        cli.run("sql", "TRUNCATE TABLE price PARTITION (ds >= '2022')").succeeded();

        cli.run("run", "visit", "--bizdate", "20221003").succeeded();
        cli.run("sql", "ALTER TABLE gate RENAME TO closed").succeeded();
        assertThat(cli.run("backfill", "visit", "--from", "20221001", "--to", "20221002")
                        .exited(1)
                        .out())
                .contains("--continue 6");
        cli.run("sql", "ALTER TABLE closed RENAME TO gate").succeeded();
    }

    /** Call it before anything else is done to the restored project. */
    void carryOn() {
        JsonNode verified = cli.run("verify", "--format", "json").succeeded().json();
        assertThat(verified.get("new_checksums").asInt()).isZero();
        assertThat(cli.rows("SELECT next_of(n) FROM echo(1L)")).containsExactly("2");
        assertThat(cli.run("alerts").out()).contains("ada");
        assertThat(cli.run("checks", "sale", "--bizdate", "20221003").out()).contains("Why sale 20221003 breaks");

        cli.run("run", "member", "--bizdate", "20221002").succeeded();
        assertThat(cli.run("logs", "member", "--bizdate", "20221002").out()).contains("read id from 2 to 4");
        assertThat(cli.rows("SELECT id FROM member ORDER BY id")).containsExactly("1", "2", "3", "4");

        cli.run("run", "price", "--bizdate", "20221004", "--param", "unit=100").succeeded();
        assertThat(cli.run("checks", "price", "--bizdate", "20221004").out()).contains("cost is above");

        // The rerun takes its earlier row back, and the older dates leave the later date's file alone.
        cli.run("run", "visit", "--bizdate", "20221003").succeeded();
        cli.write("latest.csv", "delivered");
        cli.run("backfill", "--continue", "6").succeeded();
        assertThat(cli.rows("SELECT day FROM visit ORDER BY day")).containsExactly("1", "2", "3");
        assertThat(cli.read("latest.csv")).isEqualTo("delivered");

        // The stored fingerprints fit the scripts until one is edited.
        assertThat(outdated()).isEqualTo("false");
        cli.write("tasks/price.sql", cli.read("tasks/price.sql").replace("200", "300"));
        assertThat(outdated()).isEqualTo("true");
    }

    private String outdated() {
        return cli.run("status", "price", "--bizdate", "20221003", "--format", "json")
                .json()
                .findValue("outdated")
                .asText();
    }
}
