package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedFunctionsTest {
    private static final String CREATE = "CREATE FUNCTION f AS 'codes.%s' USING 'codes.py';";

    @Test
    void anEditedFunctionIsUsedAlsoAfterItHasMovedToDdl(@TempDir Path directory) {
        Declaring project = Declaring.in(directory);
        Cli cli = project.cli().write("resources/codes.py", """
                from odps.udf import annotate

                @annotate('bigint->bigint')
                class Twice:
                    def evaluate(self, n):
                        return 2 * n

                @annotate('bigint->bigint')
                class Thrice:
                    def evaluate(self, n):
                        return 3 * n
                """);
        cli.write("tasks/a.sql", CREATE.formatted("Twice"));
        project.run(1).succeeded();
        cli.write("tasks/a.sql", CREATE.formatted("Thrice"));
        project.run(2).succeeded();
        assertThat(cli.rows("SELECT f(1)")).containsExactly("3");

        cli.write("tasks/a.sql", "SELECT 1;").write("ddl/f.sql", CREATE.formatted("Twice"));

        assertThat(cli.rows("SELECT f(1)")).containsExactly("2");
    }
}
