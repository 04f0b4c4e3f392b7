package dev.daybreak.scheduler.publish;

import static dev.daybreak.scheduler.Site.ADA;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.audit.AuditEntry;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.instance.StatementRun;
import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.queue.WorkSource;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishingTest {

    private Site site;

    @BeforeEach
    void open(@TempDir Path directory) {
        site = new Site(directory, Clock.systemUTC());
        site.files.datedTables("prices", "copies", "totals");
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void theStoredScriptHasNeitherASecretNorADeletedComment() throws Exception {
        site.configure("connections: {bi: {url: 'jdbc:postgresql://db/bi', user: bi, password: hunter2-hunter2}}");
        site.files.task("a", "-- A careless remark.", "SELECT 'hunter2-hunter2';");
        site.started(Request.run(DAY));
        site.files.task("a", "SELECT 'hunter2-hunter2';");
        site.started(Request.run(DAY));

        assertThat(site.all()
                        .scripts()
                        .versionOf(site.instance(key("a", 0)).id())
                        .orElseThrow()
                        .script())
                .contains("SELECT '***';")
                .doesNotContain("careless");
    }

    @Test
    void aFailedRerunLeavesEveryTableAsItWasAndKeepsTheErrorsPlace() throws Exception {
        site.files.task("a", overwrite("prices", "1"), overwrite("copies", "1"));
        site.started(Request.run(DAY));
        site.files.task("a", "--@retries=3", overwrite("prices", "2"), overwrite("copies", "nonsense"));

        assertThat(site.run(Request.run(DAY)).succeeded()).isFalse();

        assertThat(site.sql("SELECT n FROM prices UNION ALL SELECT n FROM copies"))
                .containsExactly("1", "1");
        List<AttemptView> attempts = site.queries().attempts(key("a", 0));
        assertThat(attempts).as("an error in the script is not retried").hasSize(2);
        AttemptView failed = attempts.get(1);
        assertThat(failed.problem().orElseThrow().toString())
                .startsWith("tasks/a.sql:3:")
                .contains("UNKNOWN_COLUMN");
        assertThat(failed.script()).contains("PARTITION (ds='20221001')");
        assertThat(failed.statements())
                .extracting(StatementRun::line, StatementRun::rows)
                .containsExactly(tuple(2, 1L));
        assertThat(failed.log()).contains("wrote 1 row", "nonsense");
    }

    @Test
    void blockedDataIsInvisibleUntilApprovedAndThenReleasesTheChildren() throws Exception {
        checkedPrices("-5");
        RequestSummary summary = site.run(Request.run(DAY));

        assertThat(summary.rootCauses()).extracting(InstanceView::state).containsExactly(InstanceState.BLOCKED);
        assertThat(summary.heldUp().get(0).reason()).contains("a 20221001, which is blocked", "min(n)");
        assertThat(site.sql("SELECT n FROM prices")).isEmpty();
        assertThat(site.sql("SELECT n FROM prices", Optional.of(key("a", 0)))).containsExactly("-5");
        assertThatThrownBy(() -> site.markSuccess(key("a", 0))).hasMessageContaining("is BLOCKED");

        site.operations().approve(key("a", 0), ADA);

        assertThat(site.started(Request.run(DAY).with(Request.Flag.RESUME))).containsExactly("b 20221001");
        assertThat(site.sql("SELECT n FROM copies")).containsExactly("-5");
        assertThat(site.instance(key("a", 0)).reason()).isEqualTo("approved by ada: looked into it");
        assertThat(site.all().audit().of(key("a", 0)))
                .extracting(AuditEntry::action, AuditEntry::actor)
                .containsExactly(tuple("approve", ADA));
        assertThat(site.alerts()).containsExactly("BLOCKED a 20221001", "RECOVERED a 20221001");
    }

    @Test
    void approvalIsRefusedOnceWhatWasWrittenHasChangedAndALaterSuccessDiscardsTheHold() throws Exception {
        checkedPrices("-5");
        site.run(Request.run(DAY));
        site.sql("INSERT OVERWRITE TABLE prices PARTITION (ds='20221001') SELECT 7");

        assertThatThrownBy(() -> site.operations().approve(key("a", 0), ADA))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("out of date");
        assertThat(site.sql("SELECT n FROM prices")).containsExactly("7");

        checkedPrices("5");
        site.started(Request.run(DAY));
        assertThat(site.all().holds().all()).isEmpty();
    }

    @Test
    void aWarningPublishesAndAlerts() throws Exception {
        site.files.task("a", "--@check=min(n) >= 0 warn", overwrite("prices", "-5"));

        site.started(Request.run(DAY));

        assertThat(site.sql("SELECT n FROM prices")).containsExactly("-5");
        assertThat(site.alerts()).containsExactly("WARNING a 20221001");
    }

    @Test
    void aTaskWithoutStatementsChecksAPartitionThatSomebodyElseWrote() throws Exception {
        site.files.task(
                "watch", "--@extra_output=prices", "--@wait_for=table:prices/ds=${bizdate}", "--@check=min(n) >= 0");
        site.sql(
                "INSERT INTO prices PARTITION (ds='20221001') SELECT 1; INSERT INTO prices PARTITION (ds='20221002') SELECT -1");

        site.run(Request.backfill(DAY, DAY.plusDays(2)));

        assertThat(site.states())
                .containsExactly("watch 20221001 SUCCEEDED", "watch 20221002 BLOCKED", "watch 20221003 FAILED");
        assertThat(site.instance(key("watch", 2)).reason())
                .isEqualTo("table prices/ds=20221003 is not there, and wait_timeout is 0");
    }

    @Test
    void afterOneDayIsRepairedResumeRecomputesExactlyItsReaders() throws Exception {
        site.files.task("a", overwrite("prices", "1"));
        site.files.task(
                "b", overwrite("copies", "sum(n) FROM prices WHERE ds > '${yyyymmdd-3}' AND ds <= '${bizdate}'"));
        site.files.task("c", overwrite("totals", "n FROM copies WHERE ds = '${bizdate}'"));
        Request week = Request.backfill(DAY, DAY.plusDays(5));
        site.started(week);
        assertThat(site.stale()).isEmpty();

        site.sql("INSERT OVERWRITE TABLE prices PARTITION (ds='20221002') SELECT 100");

        List<String> readers =
                List.of("b 20221002", "c 20221002", "b 20221003", "c 20221003", "b 20221004", "c 20221004");
        assertThat(site.stale()).isEqualTo(readers);
        assertThat(site.started(week.with(Request.Flag.RESUME))).containsExactlyInAnyOrderElementsOf(readers);
        assertThat(site.sql("SELECT n FROM totals ORDER BY ds LIMIT 9"))
                .containsExactly("1", "101", "102", "102", "3", "3");
        assertThat(site.stale()).isEmpty();
    }

    @Test
    void resumeAlsoRecomputesWhatBecomesStaleOnTheWay() throws Exception {
        site.files.task("a", "LOAD OVERWRITE TABLE prices PARTITION (ds='${bizdate}') FROM LOCATION '${bizdate}.csv';");
        site.files.task(
                "b",
                "--@allow=MISSING_INPUT",
                overwrite("copies", "sum(n) FROM prices WHERE ds IN ('${yyyymmdd-1}', '${bizdate}')"));
        site.files.file("20221002.csv", "n\n2\n").file("20221003.csv", "n\n3\n");
        Request days = Request.backfill(DAY, DAY.plusDays(2));
        assertThat(site.run(days).progress()).isEqualTo(new Progress(4, 1, 0, 0, 0, 0, 1));

        site.files.file("20221001.csv", "n\n1\n");

        assertThat(site.started(days.with(Request.Flag.RESUME)))
                .containsExactlyInAnyOrder("a 20221001", "b 20221001", "b 20221002");
        assertThat(site.sql("SELECT n FROM copies ORDER BY ds LIMIT 9")).containsExactly("1", "3", "5");
    }

    @Test
    void aReaderIsComputedAgainIfAHoleInItsInputIsFilledWhileItRuns() throws Exception {
        site.files.task("a", overwrite("prices", "10"));
        site.files.task(
                "b",
                "--@allow=MISSING_INPUT",
                overwrite("copies", "sum(n) FROM prices WHERE ds > '${yyyymmdd-3}' AND ds <= '${bizdate}'"));
        site.started(Request.run(DAY, "a"));
        site.started(Request.run(DAY.plusDays(2), "a"));
        var server = new ManualServer(site);
        WorkSource request = WorkSource.request(server.submit(Request.run(DAY.plusDays(2), "b")));
        Attempt first = server.claim(request).orElseThrow();
        Outcome overTheHole = site.runner().run(first);

        site.started(Request.run(DAY.plusDays(1), "a"));
        server.finish(first, overTheHole);

        assertThat(site.sql("SELECT n FROM copies")).isEmpty();
        Attempt second = server.claim(request).orElseThrow();
        server.finish(second, site.runner().run(second));
        assertThat(site.sql("SELECT n FROM copies")).containsExactly("30");
        assertThat(site.stale()).isEmpty();
    }

    @Test
    void aRerunOfAProcessMarksChildrenThatOnlyAnAnnotationJoinsToIt() throws Exception {
        site.files.file("tasks/a.sh", "#@extra_output=a\ntrue");
        site.gate("b", "", "a");
        site.started(Request.backfill(DAY, DAY.plusDays(1)));

        site.started(Request.run(DAY, "a"));

        assertThat(site.stale()).containsExactly("b 20221001");
    }

    @Test
    void aBackfillOfAnOldDateLeavesAnUndatedTableAsItIs() throws Exception {
        handOver();
        site.started(Request.backfill(DAY, DAY.plusDays(3)));

        assertThat(site.started(Request.backfill(DAY, DAY))).containsExactly("a 20221001", "b 20221001");

        assertThat(site.sql("SELECT n FROM latest")).containsExactly("20221004");
        assertThat(site.stale()).doesNotContain("b 20221002", "b 20221003");
    }

    @Test
    void resumeRebuildsAnUndatedTableBeforeAnOldDateReadsIt() throws Exception {
        handOver();
        site.files.task("b", overwrite("copies", "n FROM latest"), "--@check=min(n) > 20221001");
        Request days = Request.backfill(DAY, DAY.plusDays(2));
        assertThat(site.run(days).progress().blocked()).isOne();
        handOver();

        site.started(days.with(Request.Flag.RESUME));

        assertThat(site.sql("SELECT n FROM copies ORDER BY ds LIMIT 9"))
                .containsExactly("20221001", "20221002", "20221003");
        assertThat(site.sql("SELECT n FROM latest")).containsExactly("20221003");
        assertThat(site.stale()).isEmpty();
    }

    @Test
    void twoRequestsThatRewriteWhatTheyReadLoseNoUpdate() throws Exception {
        site.files.file("ddl/counter.sql", "CREATE TABLE counter (n BIGINT);");
        IntStream.range(0, 6)
                .forEach(task -> site.files.task(
                        "a" + task,
                        "--@schedule=manual",
                        "INSERT OVERWRITE TABLE counter SELECT coalesce(max(n), 0) + 1 FROM counter;"));

        try (Scheduler scheduler = site.scheduler(Site.BRISK)) {
            List<RequestHandle> runs = IntStream.range(0, 6)
                    .mapToObj(task -> scheduler.submit(Request.run(DAY, "a" + task), "test", RequestListener.SILENT))
                    .toList();
            for (RequestHandle run : runs) {
                assertThat(run.await().succeeded()).isTrue();
            }
        }

        assertThat(site.sql("SELECT n FROM counter")).containsExactly("6");
    }

    private void checkedPrices(String price) {
        site.files.task("a", "--@check=min(n) >= 0", overwrite("prices", price));
        site.files.task("b", overwrite("copies", "n FROM prices WHERE ds = '${bizdate}'"));
    }

    private void handOver() {
        site.files.file("ddl/latest.sql", "CREATE TABLE latest (n BIGINT);");
        site.files.task("a", "INSERT OVERWRITE TABLE latest SELECT ${bizdate};");
        site.files.task("b", overwrite("copies", "n FROM latest"));
    }

    private static String overwrite(String table, String select) {
        return "INSERT OVERWRITE TABLE " + table + " PARTITION (ds='${bizdate}') SELECT " + select + ";";
    }
}
