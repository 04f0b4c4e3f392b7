package dev.daybreak.app.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackfillTest {
    private final TestClock clock = new TestClock(Instant.parse("2022-11-01T10:00:00Z"));
    private Cli cli;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        cli = new Cli(directory, clock).withSharedState().configure("timezone: UTC\nparams: {amount: 1}");
        task("orders", "${amount}");
        task("week", "sum(n) FROM orders WHERE ds > '${yyyymmdd-7}' AND ds <= '${bizdate}'");
        task("report", "n FROM week WHERE ds = '${bizdate}'");
    }

    @Test
    void afterOneDayIsRepairedResumeRecomputesExactlyTheWeeksThatHoldIt() {
        backfill("--from 20221001 --to 20221010").succeeded();
        backfill("orders --from 20221002 --to 20221002 --param amount=101").succeeded();

        assertThat(backfill("--from 20221001 --to 20221010 --resume --dry-run")
                        .succeeded()
                        .out())
                .contains("Would run 14 instances of 2 tasks and keep 16 that succeeded, in about");
        assertThat(ran(backfill("--from 20221001 --to 20221010 --resume")))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(20221002, 20221008)
                        .boxed()
                        .flatMap(day -> List.of("week " + day, "report " + day).stream())
                        .toList());
        assertThat(cli.rows("SELECT n FROM report ORDER BY ds LIMIT 99"))
                .containsExactly("1", "102", "103", "104", "105", "106", "107", "107", "7", "7");
        assertThat(ran(backfill("--from 20221001 --to 20221010 --resume"))).isEmpty();
    }

    @Test
    void theSelectionGrowsUpstreamOrDownstream() {
        assertThat(ran(backfill("week --upstream --from 20221001 --to 20221001")))
                .containsExactly("orders 20221001", "week 20221001");
        assertThat(ran(backfill("week --downstream --from 20221001 --to 20221001")))
                .containsExactly("week 20221001", "report 20221001");
    }

    @Test
    void inputThatHasExpiredIsRefusedUnlessForced() {
        cli.write("ddl/orders.sql", "CREATE TABLE orders (n BIGINT) PARTITIONED BY (ds STRING) LIFECYCLE 3;");
        backfill("--from 20221001 --to 20221002").succeeded();
        backfill("week --from 20221010 --to 20221010 --force").succeeded();
        clock.advance(Duration.ofDays(4));
        cli.run("clean").succeeded();

        String again = "week --from 20221002 --to 20221002";
        assertThat(backfill(again + " --dry-run").succeeded().out())
                .contains("LIFECYCLE has removed orders/ds=20221001, orders/ds=20221002");
        assertThat(backfill(again).exited(1).out()).contains("LIFECYCLE", "--force");
        assertThat(cli.rows("SELECT n FROM week WHERE ds = '20221002'")).containsExactly("2");

        backfill(again + " --force").succeeded();
        assertThat(cli.rows("SELECT count(n) FROM week WHERE ds = '20221002'")).containsExactly("0");
    }

    @Test
    void skipInvalidLeavesOutABrokenScriptAndWhatMayDependOnIt() {
        task("week", "sum(n) FROM FROM orders");
        backfill("--from 20221001 --to 20221001").exited(2);

        Cli.Result result = backfill("--from 20221001 --to 20221001 --skip-invalid");

        assertThat(ran(result)).containsExactly("orders 20221001");
        assertThat(result.err()).contains("tasks/week.sql:1:", "leaving out report, week");
    }

    @Test
    void aDryRunShowsTheHazardsAndRunsNothing() {
        cli.write("ddl/log.sql", "CREATE TABLE log (luck DOUBLE, day STRING);")
                .write("tasks/log.sql", "INSERT INTO log\nSELECT RAND(),\nMAX_PT('orders');");

        assertThat(backfill("--from 20221001 --to 20221003 --dry-run")
                        .succeeded()
                        .out())
                .contains(
                        "tasks/log.sql:2: RAND() gives other values on every run",
                        "log runs one date at a time",
                        "Would run 12 instances of 4 tasks");
        assertThat(cli.run("status").err()).contains("No instances yet");
    }

    private void task(String name, String select) {
        cli.write("ddl/" + name + ".sql", "CREATE TABLE " + name + " (n BIGINT) PARTITIONED BY (ds STRING);")
                .write(
                        "tasks/" + name + ".sql",
                        "INSERT OVERWRITE TABLE " + name + " PARTITION (ds='${bizdate}') SELECT " + select + ";");
    }

    private Cli.Result backfill(String arguments) {
        return cli.run(("backfill " + arguments).split(" "));
    }

    private static List<String> ran(Cli.Result result) {
        return result.succeeded()
                .err()
                .lines()
                .filter(line -> line.startsWith("SUCCEEDED "))
                .map(line -> line.substring("SUCCEEDED ".length(), line.indexOf(" (")))
                .toList();
    }
}
