package dev.daybreak.app.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every answer that these tests get is also held against the OpenAPI document. */
class ApiTest {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;
    static JsonNode description;

    @BeforeAll
    static void serve() {
        cli = Shop.in(directory)
                .configure("baselines: [{name: morning, tasks: [ads_report], by: '07:00'}]")
                .write("tasks/slow.sh", "#@schedule=manual\necho started\nsleep 600\n");
        served = new Served(cli);
        description = served.get("/api/v1/openapi.json").is(200).json();
        served.awaitState("ods_order", Shop.TODAY, "BLOCKED");
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void readsGiveWhatTheCommandsPrint() {
        assertThat(read("/instances?from=20221103&to=2022-11-03"))
                .isEqualTo(cli.run("status", "--bizdate", Shop.TODAY, "--format", "json")
                        .json());
        assertThat(read("/checks?bizdate=20221103&task=ods_*"))
                .isEqualTo(cli.run("checks", "--bizdate", Shop.TODAY, "--format", "json")
                        .json());
        assertThat(read("/graph").get("tasks"))
                .isEqualTo(cli.run("graph", "--format", "json").json().get("tasks"));
    }

    @Test
    void describesTablesTheirLineageAndTheirVersions() {
        assertThat(read("/tables").get("tables").findValuesAsText("name")).contains("dws_sales", "ods_order");
        assertThat(read("/tables?q=PRICE").findValuesAsText("name")).containsExactly("ods_order", "price");
        assertThat(read("/tables/shop.ods_order").get("columns").findValuesAsText("type"))
                .containsExactly("STRING", "BIGINT", "STRING");
        assertThat(read("/tables/ods_order/lineage?column=price").findValuesAsText("column"))
                .containsExactly("revenue");
        assertThat(read("/tables/ods_order/versions").get("held").findValuesAsText("bizdate"))
                .containsExactly(Shop.TODAY);
        assertThat(read("/tables/ods_order/diff?held=true").get("added").asInt())
                .isEqualTo(2);
    }

    @Test
    void readsAttemptsBaselinesAndAlerts() {
        assertThat(read("/tasks/ods_order/20221103/attempts")
                        .at("/attempts/0/script")
                        .asText())
                .contains("ds = '20221103'");
        assertThat(read("/tasks/dws_sales/20221103/diagnosis")
                        .at("/holes/0/state")
                        .asText())
                .isEqualTo("BLOCKED");
        assertThat(act("/tasks/ods_order/mark-success", "{\"from\": 20221103, \"to\": 20221103}", 409)
                        .at("/error/remedies/0/command")
                        .asText())
                .startsWith("daybreak approve");
        assertThat(read("/baselines").at("/baselines/0/state").asText()).isEqualTo("AT_RISK");
        Served.until(() -> read("/alerts").findValuesAsText("state").contains("SENT"));
        assertThat(read("/alerts").findValuesAsText("title")).contains("ods_order 20221103");
    }

    @Test
    void anAlertIsAcknowledgedWithTheActionTokenOnly() {
        long id = read("/alerts")
                .get("alerts")
                .valueStream()
                .filter(alert -> alert.get("kind").asText().equals("BLOCKED"))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asLong();
        String path = "/alerts/" + id + "/ack";
        served.post(
                        "/api/v1" + path,
                        "",
                        "Authorization",
                        "Bearer " + cli.read(".daybreak/reader-token").strip())
                .is(403);

        JsonNode taken = act(path, "{\"for\": \"2h\", \"by\": \"<b>ada\", \"reason\": \"on it\"}", 200);

        assertThat(taken.at("/acknowledged/by").asText()).isEqualTo("<b>ada (api)");
        assertThat(served.page("/alerts").select("#alert-" + id).text())
                .contains("Alert " + id, "Taken by <b>ada (api) at", ", until ", ": on it");
        assertThat(audit()).contains("<b>ada (api) ack ods_order 20221103 alert " + id + " for 2 h: on it");
    }

    @Test
    void aBackfillIsPlannedRunAndAudited() {
        String range =
                "{\"from\": \"20220901\", \"to\": 20220902, \"task\": [\"ods_order\"], \"by\": \"ada\", \"reason\": \"new column\"";
        assertThat(act("/backfills", range + ", \"dry_run\": true}", 200)
                        .get("instances")
                        .asInt())
                .isEqualTo(2);
        assertThat(served.state("ods_order", "20220901")).isEmpty();

        long id = act("/backfills", range + "}", 202).get("id").asLong();
        Served.until(() -> read("/backfills/" + id).get("state").asText().equals("FINISHED"));

        assertThat(read("/backfills").findValues("succeeded"))
                .extracting(JsonNode::asInt)
                .contains(2);
        assertThat(audit()).contains("ada (api) backfill ods_order --from 20220901 --to 20220902 new column");
        assertThat(read("/instances").findValuesAsText("bizdate"))
                .as("the last 30 days")
                .contains(Shop.TODAY)
                .doesNotContain("20220901");
    }

    @Test
    void aRunningInstanceShowsItsLogAndIsKilledAndMarked() {
        act("/tasks/slow/20220801/rerun", "", 202);
        Served.until(
                () -> served.page("/tasks/slow/20220801").select(".log").text().contains("started"));

        assertThat(act("/tasks/slow/20220801/kill", "{\"reason\": \"stuck\"}", 200)
                        .at("/instances/0/reason")
                        .asText())
                .isEqualTo("killed by api: stuck");
        assertThat(act("/tasks/slow/20220801/mark-success", "", 200)
                        .at("/instances/0/state")
                        .asText())
                .isEqualTo("SUCCEEDED");
        assertThat(audit())
                .containsSubsequence(
                        "api mark-success slow 20220801 ", "api kill slow 20220801 stuck", "api rerun slow 20220801 ");
    }

    @Test
    void aBackfillIsCancelled() {
        long id = act("/backfills", "{\"task\": \"slow\", \"from\": \"20220701\", \"to\": \"20220701\"}", 202)
                .get("id")
                .asLong();
        assertThat(act("/backfills/" + id + "/cancel", "", 200).get("state").asText())
                .isEqualTo("CANCELLED");
        act("/backfills/" + id + "/cancel", "", 409);
    }

    @Test
    void aTaskIsPausedAndResumed() {
        assertThat(act("/tasks/slow/pause", "", 200).get("paused").asBoolean()).isTrue();
        assertThat(served.page("/tasks/slow").select("h1").text()).isEqualTo("slow Paused");
        act("/tasks/slow/resume", "", 200);
        assertThat(served.page("/tasks/slow").select("h1").text()).isEqualTo("slow");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /instances?from=yesterday              | 400 | from must be a date
            /instances?from=20220230               | 400 | from must be a date
            /instances?from=20221002&to=20221001   | 400 | from 20221002 is after to 20221001
            /instances?from=20221001&from=20221002 | 400 | from is given more than once
            /checks?tasks=ods_order                | 400 | unknown parameter tasks; did you mean task?
            /checks?task=ods_ordr                  | 404 | did you mean ods_order?
            /checks?task=%00                       | 400 | zero character
            /alerts?limit=0                        | 400 | limit must be a whole number from 1 to 1000
            /backfills/99999999999999999999        | 400 | id must be a whole number
            /backfills/999                         | 404 | there is no run or backfill 999
            /tasks/ods_order/20200101/attempts     | 404 | there is no instance ods_order 20200101
            """)
    void aBadReadIsRefusedWithItsReason(String path, int status, String reason) {
        assertThat(described("get", path, served.get("/api/v1" + path).is(status))
                        .at("/error/message")
                        .asText())
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /backfills                             | {"from": "20221001"}                                 | 400 | to is missing
            /backfills                             | {"from": 20221001, "to": 20221001, "dryrun": true}   | 400 | did you mean dry_run?
            /backfills                             | {"from": 20221001, "to": 20221001, "dry_run": "yes"} | 400 | true or false
            /backfills                             | {"from": 20221001, "to": 20221001, "task": "nope"}   | 400 | there is no task nope
            /backfills                             | {"from": 20221001, "to": 20221001, "task": [null]}   | 400 | task must be
            /backfills                             | {"from": 10000101, "to": 99991231}                   | 400 | more than 100,000 instances
            /backfills                             | {"from":                                             | 400 | not JSON
            /backfills                             | []                                                   | 400 | must be a JSON object
            /tasks/ods_order/20221103/mark-success | {}                                                   | 409 | approve it or run it again
            /tasks/ods_order/20221103/approve      | {"attempts": 7}                                      | 409 | has run again since you looked
            /tasks/dws_sales/20221103/approve      | {}                                                   | 409 | is WAITING
            /alerts/999/ack                        | {}                                                   | 404 | there is no alert 999
            /alerts/1/ack                          | {"for": "soon"}                                      | 400 | for must be a duration
            /tasks/nope/pause                      | {}                                                   | 404 | there is no task nope
            """)
    void aBadActionIsRefusedWithItsReason(String path, String body, int status, String reason) {
        assertThat(act(path, body, status).at("/error/message").asText()).contains(reason);
    }

    @Test
    void everyDescribedOperationHasARoute() {
        assertThat(description.get("paths")).isNotEmpty();
        description
                .get("paths")
                .forEachEntry((template, operations) -> operations.forEachEntry((method, operation) -> {
                    String path = template.replaceAll("\\{(task|table)}", "nope")
                            .replace("{bizdate}", "20200101")
                            .replace("{table}", "nope")
                            .replace("{id}", "999");
                    Reply reply = method.equals("get")
                            ? served.get(path)
                            : served.post(path, "", "Authorization", "Bearer " + served.token());
                    assertThat(reply.status()).as("%s %s", method, path).isIn(200, 400, 404);
                    assertThat(reply.body()).doesNotContain("there is nothing at");
                }));
    }

    @Test
    void metricsAreNamedForDaybreak() {
        List<String> samples = served.get("/metrics")
                .is(200)
                .body()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
        assertThat(samples)
                .allMatch(sample -> sample.startsWith("daybreak_"))
                .contains(
                        "daybreak_scheduler_healthy 1.0",
                        "daybreak_instances{status=\"blocked\"} 1.0",
                        "daybreak_instances{status=\"held_up\"} 2.0",
                        "daybreak_checks{verdict=\"block\"} 1.0",
                        "daybreak_baseline_state{baseline=\"morning\",state=\"at_risk\"} 1.0");
    }

    private static List<String> audit() {
        return read("/audit")
                .get("entries")
                .valueStream()
                .map(entry -> Stream.of("actor", "action", "subject", "reason")
                        .map(name -> entry.get(name).asText())
                        .collect(joining(" ")))
                .toList();
    }

    private static JsonNode read(String path) {
        return described("get", path, served.get("/api/v1" + path).is(200));
    }

    private static JsonNode act(String path, String body, int status) {
        return described("post", path, served.act(path, body).is(status));
    }

    private static JsonNode described(String method, String address, Reply reply) {
        String path = "/api/v1" + address.split("\\?")[0];
        JsonNode responses = description
                .get("paths")
                .propertyStream()
                .filter(entry -> path.matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue()
                .at("/" + method + "/responses");
        JsonNode response = reply.status() < 400
                ? responses.get(String.valueOf(reply.status()))
                : description.at("/components/responses/Error");
        ObjectNode schema = response.at("/content/application~1json/schema").deepCopy();
        schema.set("$defs", description.at("/components/schemas"));
        assertThat(SCHEMAS.getSchema(schema.toString().replace("#/components/schemas", "#/$defs"))
                        .validate(reply.json()))
                .as("departures from the description")
                .isEmpty();
        return reply.json();
    }
}
