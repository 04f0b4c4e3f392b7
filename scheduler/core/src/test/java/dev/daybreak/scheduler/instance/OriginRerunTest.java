package dev.daybreak.scheduler.instance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.Project;
import dev.daybreak.project.TestProject;
import dev.daybreak.project.calendar.InstanceKey;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginRerunTest {
    private static final LocalDate MONDAY = LocalDate.of(2022, 10, 3);

    private static Project project;

    @BeforeAll
    static void load(@TempDir Path directory) {
        var files = new TestProject(directory).config("timezone: UTC");
        files.task("feed", "--@schedule=daily 01:00", "--@extra_output=feed", "SELECT 1;");
        files.task("rare", "--@schedule=weekly fri 01:00", "--@extra_output=rare", "SELECT 1;");
        files.task("clicks", "--@schedule=hourly :30", "--@extra_input=feed", "--@extra_output=clicks", "SELECT 1;");
        files.task("visits", "--@schedule=hourly :05", "--@extra_input=clicks", "SELECT 1;");
        files.task("report", "--@extra_input=clicks,rare", "SELECT 1;");
        project = files.load();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        report  | 00:00 | feed    | daybreak run feed --bizdate 20221003 --downstream
        report  | 00:00 | clicks  | daybreak run clicks --bizdate 20221003 --downstream
        visits  | 05:05 | clicks  | daybreak run clicks --bizdate 20221003 --at 04:30 --downstream
        visits  | 05:05 | feed    | daybreak run feed --bizdate 20221003 --downstream
        report  | 00:00 | report  | ''
        report  | 00:00 | visits  | ''
        report  | 00:00 | rare    | ''
        report  | 00:00 | removed | ''
        removed | 00:00 | feed    | ''
        """)
    void onlyAnAncestorThatRunsOnTheDateIsOffered(String task, LocalTime slot, String origin, String command) {
        var explanation = new Explanation("", List.of(), new Explanation.Origin(origin, origin, null, ""));

        var rerun = new OriginRerun(project, new InstanceKey(task, MONDAY, slot)).from(explanation);

        assertThat(rerun.map(Remedy::text).orElse("")).isEqualTo(command);
    }
}
