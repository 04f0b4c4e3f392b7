package dev.daybreak.app.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Slow
@Costly
class MarketplaceTest {
    // Nine days fill the seven-day window, and move it on.
    private static final MarketplaceModel EXPECTED =
            new MarketplaceModel(LocalDate.of(2022, 10, 1), LocalDate.of(2022, 10, 9));

    @TempDir
    Path directory;

    @Test
    void validatesWithoutAWarning() {
        Cli cli = new Cli(directory).withExample("marketplace");

        assertThat(cli.run("validate", "--strict", "--format", "json")
                        .succeeded()
                        .json()
                        .get("problems"))
                .isEmpty();
    }

    @ParameterizedTest(name = "--parallel {0}")
    @ValueSource(strings = {"1", "8"})
    void givesTheTablesThatPlainJavaComputes(String parallel) {
        Cli cli = new Cli(directory).withExample("marketplace").withSharedState();

        Cli.Result backfill = cli.run("backfill", "--from", "20221001", "--to", "20221009", "--parallel", parallel);

        assertThat(backfill.succeeded().out()).contains("144 succeeded");
        assertThat(cli.rows("SELECT ds, venture, orders, revenue_usd, revenue_7d_usd FROM ads_venture_daily"))
                .containsExactlyInAnyOrderElementsOf(EXPECTED.ventureDaily());
        assertThat(cli.rows("SELECT ds, venture, place, product_id, category, revenue_usd FROM ads_top_product"))
                .containsExactlyInAnyOrderElementsOf(EXPECTED.topProducts());
        assertThat(cli.rows("""
                        SELECT product_id, image_sig, first_seen, versions FROM dws_product_feature
                        WHERE ds = '20221009' ORDER BY product_id""")).isEqualTo(EXPECTED.features());
        assertThat(cli.run("checks", "--from", "20221001", "--to", "20221009", "--format", "json")
                        .json()
                        .findValuesAsText("verdict"))
                .containsOnly("PASS", "NO_HISTORY");
        assertThat(directory.resolve(".daybreak/mail")).doesNotExist();
    }
}
