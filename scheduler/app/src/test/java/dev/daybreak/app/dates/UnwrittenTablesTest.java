package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table that another task creates, and has not yet had to. */
class UnwrittenTablesTest {
    @Test
    void aWeeklyParentsTableReadsAsEmptyUntilItsFirstDayButNotOnceDropped(@TempDir Path directory) {
        Declaring project = Declaring.in(directory);
        Cli cli = project.cli().write("tasks/weekly.sql", """
                --@schedule=weekly mon 00:00
                CREATE TABLE w (n INT) PARTITIONED BY (ds STRING);
                CREATE VIEW recent AS SELECT n FROM w WHERE ds >= '20221001';
                INSERT OVERWRITE TABLE w PARTITION (ds = '${bizdate}') SELECT 7;""");
        project.writer("daily", "(n BIGINT, seen BOOLEAN)", "count(n), table_exists('w') FROM recent");

        project.run(1).succeeded();
        assertThat(cli.run("sql", "SELECT * FROM w").exited(1).err()).contains("UNKNOWN_TABLE");
        project.run(2).succeeded();
        assertThat(cli.rows("SELECT n, seen FROM t ORDER BY ds")).containsExactly("0 false", "1 true");

        cli.run("sql", "DROP TABLE w").succeeded();
        Cli.Result dropped = project.run(3).exited(1);
        assertThat(dropped.out() + dropped.err()).contains("no table w");
    }
}
