package dev.daybreak.app.web.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB takes a path for a pattern, and a folder's name may look like one. */
class OddFolderTest {
    private static final String TASK = """
            CREATE TABLE IF NOT EXISTS sales (n BIGINT) PARTITIONED BY (shop STRING);
            LOAD OVERWRITE TABLE sales PARTITION (shop) FROM LOCATION 'in.csv';
            UNLOAD FROM (SELECT n, shop FROM sales) INTO LOCATION 'out.parquet';
            """;

    @Test
    void aProjectReadsOnlyItsOwnFilesWhateverItsFolderIsCalled(@TempDir Path home) throws IOException {
        // Enough partitions for their files to be listed in the form that is kept for many.
        String shops = IntStream.rangeClosed(1, 30)
                .mapToObj(n -> n + ",shop " + n + "\n")
                .collect(joining());
        Cli cli = new Cli(home.resolve("shop [1] *?'s"))
                .withSharedState()
                .configure("timezone: UTC")
                .write("in.csv", "n,shop\n" + shops)
                .write("tasks/sales.sql", "--@schedule=manual\n" + TASK);
        cli.run("run", "sales", "--bizdate", "20221001").succeeded();
        // As a pattern, the folder's name matches this copy and not the folder itself.
        Cli.copy(cli.directory(), home.resolve("shop 1 copy's"));

        assertThat(cli.rows("SELECT sum(n) FROM sales")).containsExactly("465");
        cli.run(
                        "diff",
                        "sales",
                        "--with",
                        cli.directory().resolve("out.parquet").toString())
                .succeeded();
        cli.run("verify").succeeded();
        try (var served = new Served(cli)) {
            assertThat(new Analyst(served)
                            .query("SELECT count(*) FROM sales WHERE n > 0")
                            .is(200)
                            .json()
                            .at("/rows/0/0")
                            .asText())
                    .isEqualTo("30");
        }
    }
}
