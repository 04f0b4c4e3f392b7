package dev.daybreak.app.cli.quality;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A feed, a copy of it through a view and under other names, and a report. Each day from the third has a fault. */
class ExplanationsTest {
    private static final String FEED = """
            CREATE TABLE IF NOT EXISTS feed (id BIGINT, region STRING, channel STRING, cents BIGINT, buyer STRING) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE feed PARTITION (ds = '${bizdate}')
            SELECT i, region, channel, (100 + i % 50) * if('${bizdate}' = '20221005' AND region = 'north' AND channel = 'app', 10, 1),
                   if('${bizdate}' = '20221006' AND channel = 'web' AND i % 7 < 4, NULL, concat('b', i))
            FROM (SELECT i, array('east', 'west', 'north', 'south')[i % 4] AS region, array('app', 'web', 'shop')[i % 3] AS channel
                  FROM (SELECT explode(sequence(1, 2400)) AS i) n) lines
            WHERE NOT ('${bizdate}' = '20221003' AND region = 'east' AND i % 5 > 0)
              AND NOT ('${bizdate}' = '20221004' AND abs(hash(i)) % 5 < 2)""";

    private static final String SALES = """
            --@check=row_count change vs month_start warn 10%
            --@check=row_count by channel drop vs month_start warn 10%
            --@check=avg(amount) change vs month_start warn 20%
            --@check=null_rate(customer) <= 1% warn
            --@check=max(amount) < 10 warn
            CREATE TABLE IF NOT EXISTS sales (region STRING, channel STRING, amount DOUBLE, customer STRING) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE sales PARTITION (ds = '${bizdate}')
            SELECT region, channel, cents / 100, buyer FROM feed_view
            WHERE ds = '${bizdate}' AND NOT (ds = '20221007' AND region = 'west')""";

    /** Reads the day before, and only a part of it, through a view that a task defines. */
    private static final String LATE_COPY = """
            --@check=row_count drop vs 1d warn 50%
            CREATE TABLE IF NOT EXISTS late_copy (id BIGINT) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE late_copy PARTITION (ds = '${bizdate}')
            SELECT e.id FROM east e LEFT JOIN tags t ON e.id = t.id AND t.ds = '${yyyymmdd-1}' WHERE e.ds = '${yyyymmdd-1}'""";

    /** Loses as many rows on the same day, which a LEFT JOIN does not feel. */
    private static final String TAGS = """
            CREATE TABLE IF NOT EXISTS tags (id BIGINT) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE tags PARTITION (ds = '${bizdate}')
            SELECT explode(sequence(1, if('${bizdate}' = '20221003', 120, 600)))""";

    @TempDir
    static Path directory;

    private static Cli cli;

    @BeforeAll
    static void run() {
        cli = new Cli(directory)
                .write("tasks/load_feed.sql", FEED)
                .write("ddl/view.sql", "CREATE VIEW feed_view AS SELECT * FROM feed")
                .write("tasks/sales.sql", SALES)
                .write(
                        "tasks/east_view.sql",
                        "CREATE OR REPLACE VIEW east AS SELECT id, ds FROM feed WHERE region = 'east'")
                .write("tasks/late_copy.sql", LATE_COPY)
                .write("tasks/tags.sql", TAGS)
                .withSharedState();
        cli.run("backfill", "--from", "20221001", "--to", "20221007").succeeded();
    }

    @Test
    void aDropNamesItsSegmentAndTheTableWhereItFirstAppears() {
        JsonNode result = broken("20221003", "row_count change");

        assertThat(result.get("explanation"))
                .hasToString("[{\"segment\":{\"region\":\"east\"},\"value\":120,\"reference\":600,\"share\":1}]");
        assertThat(result.get("origin")).hasToString("{\"task\":\"load_feed\",\"table\":\"feed\",\"column\":null}");
        assertThat(cli.run("checks", "--bizdate", "20221003").out())
                .contains(
                        "region = east has 100% of the drop (120, from 600)",
                        "it first appears in feed, written by load_feed: row_count where region = east is 120, from 600");
    }

    @Test
    void aGroupIsExplainedWithinItself() {
        assertThat(text(broken("20221003", "row_count by")))
                .startsWith("region = east has 100% of the drop (40, from 200)");
    }

    @Test
    void anEvenDropIsCalledEven() {
        JsonNode result = broken("20221004", "row_count change");

        assertThat(result.get("explanation")).isEmpty();
        assertThat(text(result)).startsWith("the drop is spread evenly over channel, region");
    }

    @Test
    void aMeanIsNarrowedToTwoColumnsAndFollowedThroughARename() {
        JsonNode result = broken("20221005", "avg");

        assertThat(result.get("column").asText()).isEqualTo("amount");
        assertThat(result.at("/explanation/0/segment").properties())
                .extracting(Object::toString)
                .containsExactlyInAnyOrder("region=\"north\"", "channel=\"app\"");
        assertThat(text(result)).contains("it first appears in feed.cents, written by load_feed: avg(cents) where ");
    }

    @Test
    void aRateNamesWhereItsOffendersAre() {
        JsonNode result = broken("20221006", "null_rate");

        assertThat(text(result)).startsWith("channel = web has 100% of the rise");
        assertThat(result.at("/origin/column").asText()).isEqualTo("buyer");
    }

    @Test
    void aChangeThatNoInputShowsStartsInTheTaskItself() {
        assertThat(broken("20221007", "row_count change").at("/origin/task").asText())
                .isEqualTo("sales");
    }

    @Test
    void theOriginIsSoughtOnTheDateThatATaskReadsAndNotInALeftJoinedTable() {
        assertThat(cli.run("checks", "late_copy", "--bizdate", "20221004").out())
                .contains("it first appears in feed, written by load_feed");
    }

    @Test
    void aMaximumCannotBeSharedOut() {
        JsonNode result = broken("20221005", "max");

        assertThat(result.get("explanation")).isEmpty();
        assertThat(result.get("origin").isNull()).isTrue();
    }

    @Test
    void aBlockOnTheFirstDayIsExplainedInItsAlert(@TempDir Path other) throws IOException {
        Cli first = new Cli(other)
                .write("tasks/feed.sql", "--@check=not_null(buyer)\n" + FEED)
                .withSharedState();

        first.run("run", "--bizdate", "20221006").exited(1);

        try (Stream<Path> mails = Files.list(other.resolve(".daybreak/mail"))) {
            assertThat(Files.readString(mails.findAny().orElseThrow()))
                    .contains("channel", "has 100% of the offending rows", "it first appears in feed.buyer");
        }
    }

    private static JsonNode broken(String bizdate, String rule) {
        return cli.run("checks", "sales", "--bizdate", bizdate, "--problems", "--format", "json")
                .json()
                .get("results")
                .valueStream()
                .filter(result -> result.get("rule").asText().startsWith(rule))
                .findFirst()
                .orElseThrow();
    }

    private static String text(JsonNode result) {
        return result.get("explanation_text")
                .valueStream()
                .map(JsonNode::asText)
                .collect(joining("; "));
    }
}
