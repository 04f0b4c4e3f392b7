package dev.daybreak.app.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.Main;
import dev.daybreak.scheduler.state.TestProcesses;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Daybreak runs in a process of its own, since this one's environment cannot be set. */
class SecretsTest {

    @Test
    void usersCodeGetsOnlyTheSecretsThatItAsksFor(@TempDir Path directory) throws Exception {
        Cli cli = new Cli(directory).withSharedState().configure("""
                connections:
                  shop: {url: "jdbc:postgresql://127.0.0.1/shop?sslcert=${env:HOME}/c&password=${env:SHOP_KEY}"}
                  crm: {url: "jdbc:postgresql://127.0.0.1/crm_${env:STAGE}", user: "${env:USER}", password: "${env:CRM_KEY}"}
                params: {key: "${env:SHOP_KEY}", dsn: "shop:${key}"}
                tasks: {asking_sql: {env: [CRM_KEY]}}
                """);
        cli.write("tasks/plain.sh", "env > plain.env; echo $STAGE $CRM_KEY > stage; exit 1")
                .write("tasks/shadowed.sh", "echo $COLOUR > colour")
                .write("tasks/naming.sh", "echo $dsn > dsn; env > naming.env")
                .write("tasks/asking.py", "# @env=SHOP_KEY\nimport os; print('got', os.environ['SHOP_KEY'])")
                .write("tasks/plain_sql.sql", "SELECT seen();")
                .write("tasks/asking_sql.sql", "SELECT needy();")
                .write("ddl/f.sql", """
                        CREATE FUNCTION seen AS 'seen.F' USING 'seen.py';
                        CREATE FUNCTION needy AS 'needy.F' USING 'needy.py';""")
                .write("resources/seen.py", function("seen", "'none'"))
                .write("resources/needy.py", function("needy", "os.environ['CRM_KEY']"));
        Map<String, String> environment = Map.of(
                "SHOP_KEY",
                "hush-shop",
                "CRM_KEY",
                "hush-crm",
                "COLOUR",
                "red",
                "STAGE",
                "prod",
                "USER",
                "ada",
                "HOME",
                "/home/ada");

        Process run = TestProcesses.java(
                environment,
                Main.class,
                "-C",
                directory.toString(),
                "run",
                "--bizdate",
                "20221001",
                "--param",
                "COLOUR=blue");

        assertThat(new String(run.getInputStream().readAllBytes(), UTF_8)).contains("4 succeeded, 2 failed");
        assertThat(cli.read("plain.env")).contains("USER=ada", "HOME=/home/ada").doesNotContain("hush");
        assertThat(cli.read("stage")).isEqualTo("prod\n");
        assertThat(directory.resolve("colour")).doesNotExist();
        Process validate = TestProcesses.java(environment, Main.class, "-C", directory.toString(), "validate");
        assertThat(new String(validate.getInputStream().readAllBytes(), UTF_8))
                .containsOnlyOnce(
                        "warning UNDEFINED_VARIABLE: left out of the environment as secrets of daybreak.yml: CRM_KEY");
        assertThat(cli.read("dsn")).isEqualTo("shop:hush-shop\n");
        assertThat(cli.read("naming.env")).doesNotContain("=hush", "STAGE=");
        // A module is imported both to validate the project and to run the task.
        assertThat(cli.read("seen.imports").lines()).hasSizeGreaterThan(1).containsOnly("[]");
        assertThat(cli.read("needy.imports").lines()).hasSizeGreaterThan(1).containsOnly("['CRM_KEY']");
        assertThat(log(cli, "asking")).contains("got ***");
        assertThat(log(cli, "asking_sql")).contains("***").doesNotContain("hush");
        assertThat(log(cli, "plain")).contains("CRM_KEY, SHOP_KEY; a task gets one by the annotation @env=");
    }

    private static String log(Cli cli, String task) {
        return cli.run("logs", task, "--bizdate", "20221001").succeeded().out();
    }

    private static String function(String name, String value) {
        return """
                import os
                from odps.udf import annotate
                VALUE = %s
                with open(os.path.dirname(os.path.realpath(__file__)) + '/../%s.imports', 'a') as file:
                    print([name for name, value in os.environ.items() if 'hush' in value], file=file)
                @annotate('->string')
                class F:
                    def evaluate(self): return VALUE
                """.formatted(value, name);
    }
}
