package dev.daybreak.scheduler.publish;

import static dev.daybreak.scheduler.Site.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Instances whose tables are published, and whose UNLOAD has failed. */
class UnloadTest {
    private static final String COPY = "INSERT OVERWRITE TABLE copies PARTITION (ds='${bizdate}') SELECT ";
    private static final String UNLOAD_COPIES = "UNLOAD FROM (SELECT n FROM copies) INTO LOCATION 'out/copies.csv';";

    private Site site;
    private Path share;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        site = new Site(directory, Clock.systemUTC());
        site.files.datedTables("prices", "copies");
        // As a network share that is not mounted yet.
        share = directory.resolve("share");
        Files.createSymbolicLink(directory.resolve("out"), share);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void aFailedUnloadIsRetriedAloneSoRowsAreNotDoubled() throws Exception {
        site.files.task(
                "a",
                "INSERT INTO prices PARTITION (ds='${bizdate}') SELECT 1;",
                "UNLOAD FROM (SELECT n FROM prices WHERE ds = '${bizdate}') INTO LOCATION 'out/prices.csv';");
        assertThat(site.run(Request.run(DAY)).rootCauses().get(0).reason())
                .contains("its tables are published, but an UNLOAD failed");

        Files.createDirectory(share);
        site.started(Request.run(DAY).with(Request.Flag.RESUME));

        assertThat(site.sql("SELECT n FROM prices")).containsExactly("1");
        assertThat(share.resolve("prices.csv")).hasContent("n\n1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aResumedRequestDeliversWhatItOwesAndComputesWhatItHadNotReached(boolean byNumber) throws Exception {
        site.files.task("a", COPY + "${bizdate};", "UNLOAD FROM (SELECT 1 AS n) INTO LOCATION 'out/${bizdate}.csv';");
        site.run(Request.run(DAY.plusDays(1)));
        var server = new ManualServer(site);
        Request both = Request.backfill(DAY, DAY.plusDays(1));
        long id = server.submit(both);
        Attempt attempt = server.claim(id).orElseThrow();
        assertThat(server.finish(attempt, site.runner().run(attempt))).contains(Standing.OWES_EXPORTS);
        server.queue.requests().cancel(id, Site.ADA);

        long next = byNumber ? server.resume(id) : server.submit(both.with(Request.Flag.RESUME));

        Attempt owed = server.claim(next).orElseThrow();
        assertThat(server.queue.attempts().takeUpExports(owed)).isPresent();
        server.fail(owed);
        assertThat(server.queue.attempts().takeUpExports(server.claim(next).orElseThrow()))
                .isEmpty();
    }

    @Test
    void statementsByHandDoNotEraseEachOthersSheets() {
        String sheet = "UNLOAD FROM (SELECT 1 AS n) INTO LOCATION 'a.xlsx' WITH SERDEPROPERTIES ('sheet'='%s');";

        assertThatThrownBy(() -> site.sql(sheet.formatted("A") + sheet.formatted("B")))
                .hasMessageContaining("would replace all of a.xlsx, and with it the sheet 'A'");
    }

    @Test
    void anInstanceThatOwesItsUnloadStillBecomesStale() throws Exception {
        site.files.task("a", COPY + "n FROM prices WHERE ds = '${bizdate}';", UNLOAD_COPIES);
        site.run(Request.run(DAY));
        site.sql("INSERT OVERWRITE TABLE prices PARTITION (ds='20221001') SELECT 7");
        Files.createDirectory(share);

        site.started(Request.run(DAY).with(Request.Flag.RESUME));

        assertThat(site.stale()).containsExactly("a 20221001");
    }

    @Test
    void aFailedRerunIsNotMendedByDeliveringAnEarlierRunsUnload() throws Exception {
        site.files.task("a", COPY + "1;", UNLOAD_COPIES);
        site.run(Request.run(DAY));
        Files.createDirectory(share);
        site.files.task("a", COPY + "nonsense;", UNLOAD_COPIES);
        site.run(Request.run(DAY));

        assertThat(site.run(Request.run(DAY).with(Request.Flag.RESUME)).succeeded())
                .isFalse();

        assertThat(share).isEmptyDirectory();
    }
}
