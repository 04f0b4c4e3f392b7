package dev.daybreak.scheduler.attempt;

import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.request.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskEnvironmentTest {
    private Site site;

    @BeforeEach
    void open(@TempDir Path directory) {
        site = new Site(directory, Site.clockAt("10:00"));
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void noVariableSteersAShellTheLoaderOrPython() throws Exception {
        site.configure("params: {LD_PRELOAD: ./x.so, PYTHONPATH: steer}");
        site.files.file("x.sh", "touch steered").file("steer/sitecustomize.py", "open('steered', 'w')");
        site.files.file("tasks/a.sh", "#@param=PATH=/nowhere\nenv");
        site.files.file("tasks/b.py", "print('done')");

        run(Map.of("BASH_ENV", "./x.sh", "BASH.ENV", "./x.sh", "SHELLOPTS", "xtrace", "opts", "-Xbad", "TZ", "EST5"));

        assertThat(site.files.directory().resolve("steered")).doesNotExist();
        assertThat(site.log(key("a", 0)))
                .contains("BASH_ENV is not passed as BASH_ENV, since that name steers", "it is in DAYBREAK_BASH_ENV")
                .contains("\nDAYBREAK_BASH_ENV=./x.sh\n", "\nDAYBREAK_PATH=/nowhere\n", "\nTZ=UTC\n")
                .doesNotContain("\nLD_PRELOAD=", "\nSHELLOPTS=", "DAYBREAK_OPTS=-Xbad");
    }

    @Test
    void aVariableThatOnlyTheRequestDefinesReplacesNothingAndMustBeMentioned() throws Exception {
        site.configure("params: {REGION: north, zone: a}");
        site.files.file("tasks/a.sh", "echo \"got $city $DAYBREAK_ZONE $ZONE\"; env");

        run(Map.of("REGION", "south", "city", "Ipoh", "ZONE", "b", "NODE_OPTIONS", "-r ./x.js"));

        assertThat(site.log(key("a", 0)))
                .contains("got Ipoh a b\n", "\nREGION=south\n", "\nDAYBREAK_NODE_OPTIONS=-r ./x.js\n")
                .contains("the script does not mention it")
                .doesNotContain("\nNODE_OPTIONS=-r");
    }

    @Test
    void aScriptThatWouldReadAnotherValueThanItsVariablesDoesNotRun() throws Exception {
        site.configure("params: {ENV: prod}");
        site.files.file("tasks/a.sh", "touch ran\nrm -r data/$ENV/*");
        site.files.file("tasks/b.py", "import os; open('ran', 'w'); os.getenv('ENV', 'dev')");
        site.files.file("tasks/c.sh", "ENV=$DAYBREAK_ENV; echo got $ENV");

        site.run(Request.run(DAY));

        assertThat(site.files.directory().resolve("ran")).doesNotExist();
        assertThat(site.instance(key("a", 0)).reason()).contains("tasks/a.sh:2:12", "it is in DAYBREAK_ENV");
        assertThat(site.instance(key("b", 0)).reason()).contains("would read another value");
        assertThat(site.log(key("c", 0))).contains("got prod\n");
    }

    @Test
    void tasksSeeTheProjectsTimeZone() throws Exception {
        site.files.config("timezone: UTC+05:45");
        site.files.file("tasks/a.sh", "date +%z").file("tasks/b.py", "import time; print(time.strftime('%z'))");

        run(Map.of());

        assertThat(site.log(key("a", 0))).contains("+0545\n");
        assertThat(site.log(key("b", 0))).contains("+0545\n");
    }

    private void run(Map<String, String> params) throws InterruptedException {
        site.started(Request.run(DAY).narrowedTo(List.of(), params));
    }
}
