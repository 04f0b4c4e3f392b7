package dev.daybreak.app.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @TempDir
    Path directory;

    @Test
    void writesAProjectThatRunsAndCanBeLookedAt() {
        Cli cli = new Cli(directory);
        cli.run("init").succeeded();
        cli.withSharedState().run("validate", "--strict").succeeded();

        assertThat(cli.run("test").succeeded().err()).contains("2 passed");
        cli.run("run", "--bizdate", "20221001").succeeded();

        assertThat(cli.rows("SELECT * FROM ads_sales")).isNotEmpty();
        assertThat(cli.run("status").succeeded().out()).contains("ods_order", "20221001", "2 succeeded");
        assertThat(cli.run("logs", "ads_sales", "--bizdate", "20221001")
                        .succeeded()
                        .out())
                .contains("Attempt 1", "ds = '20221001'", "ads_sales 20221001 is SUCCEEDED");
    }

    @Test
    void overwritesNothing() {
        Cli cli = new Cli(directory).write("tasks/ads_sales.sql", "-- mine");

        assertThat(cli.run("init").exited(2).err()).contains("ads_sales.sql exists");
        assertThat(cli.read("tasks/ads_sales.sql")).isEqualTo("-- mine");
        assertThat(directory.resolve("daybreak.yml")).doesNotExist();
    }
}
