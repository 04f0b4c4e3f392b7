package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.project.Project;
import dev.daybreak.project.TestProject;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.Request.Flag;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which instances {@code --at} means. */
class OneTimeTest {
    /** The clocks go forward on the day after it, at 02:00. */
    private static final LocalDate SPRING = LocalDate.of(2022, 3, 26);

    /** The clocks go back on the day after it, at 03:00. */
    private static final LocalDate AUTUMN = LocalDate.of(2022, 10, 29);

    private static final Instant LATER = Instant.parse("2023-01-01T00:00:00Z");

    private static Project project;

    @BeforeAll
    static void load(@TempDir Path directory) {
        var files = new TestProject(directory).config("timezone: Europe/Berlin");
        String hourly = "--@schedule=hourly :00";
        files.task("clicks", hourly, intoHour("clicks", "SELECT 1"));
        files.task("same", hourly, intoHour("same", "SELECT n FROM clicks WHERE hh = '$[yyyymmddhh24]'"));
        files.task(
                "lagged",
                hourly,
                intoHour("lagged", "SELECT n FROM clicks WHERE hh IN ('$[yyyymmddhh24-2/24]', '$[yyyymmddhh24]')"));
        files.task("daily", "--@schedule=daily 02:30", "--@extra_output=daily", "SELECT n FROM same;");
        files.task(
                "latest",
                hourly,
                "CREATE TABLE IF NOT EXISTS latest (n BIGINT); INSERT OVERWRITE TABLE latest SELECT 1;");
        files.task("often", "--@schedule=cron 0 0/20 * * * ?", "--@extra_output=often", "SELECT n FROM latest;");
        files.task(
                "total", hourly, intoHour("total", "SELECT sum(n) + 1 FROM total WHERE hh = '$[yyyymmddhh24-1/24]'"));
        project = files.load();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        clicks | 00:00 |            | clicks 00:00
        clicks | 02:00 |            | clicks 02:00
        clicks | 05:00 | DOWNSTREAM | clicks 05:00, daily 00:00, lagged 05:00, lagged 07:00, same 05:00
        lagged | 07:00 | UPSTREAM   | clicks 05:00, clicks 07:00, lagged 07:00
        latest | 05:00 | DOWNSTREAM | latest 05:00, often 05:00, often 05:20, often 05:40
        often  | 05:40 | UPSTREAM   | latest 05:00, often 05:40
        total  | 22:00 | DOWNSTREAM | total 22:00, total 23:00
        daily  | 02:30 |            | daily 00:00
        daily  | 00:00 |            | daily 00:00
        """)
    void aTimeBringsOnlyWhatReallyDependsOnItAlsoWhenTheClocksChange(
            String task, LocalTime time, Flag flag, String expected) {
        for (LocalDate bizdate : List.of(SPRING, AUTUMN)) {
            Request request = flag == null
                    ? at(bizdate, time, task)
                    : at(bizdate, time, task).with(flag);

            assertThat(names(Scope.of(project, request, LATER))).isEqualTo(expected);
        }
    }

    @Test
    void aDailyTaskIsLeftOutWhileItsOtherHoursHaveNotCome() {
        Request request = at(AUTUMN, LocalTime.of(5, 0), "same").with(Flag.DOWNSTREAM);
        Scope scope = Scope.of(project, request, Instant.parse("2022-10-30T12:00:00Z"));

        assertThat(names(scope)).isEqualTo("same 05:00");
        assertThat(scope.notYet()).containsExactly(InstanceKey.daily("daily", AUTUMN));
    }

    @Test
    void aTimeThatANamedTaskLacksIsRefusedWithTheNearest() {
        assertThatThrownBy(() -> Scope.of(project, at(AUTUMN, LocalTime.of(5, 20), "clicks", "often"), LATER))
                .hasMessageEndingWith(
                        "no instance of clicks is scheduled at 05:20: it runs hourly :00. Did you mean 05:00 or 06:00?");
    }

    private static String intoHour(String table, String query) {
        return "CREATE TABLE IF NOT EXISTS %1$s (n BIGINT) PARTITIONED BY (hh STRING); INSERT OVERWRITE TABLE %1$s PARTITION (hh = '$[yyyymmddhh24]') %2$s;"
                .formatted(table, query);
    }

    private static Request at(LocalDate bizdate, LocalTime time, String... tasks) {
        return new Request(
                Request.Kind.RUN,
                List.of(tasks),
                bizdate,
                bizdate,
                Optional.of(time),
                Set.of(),
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                OptionalInt.empty());
    }

    private static String names(Scope scope) {
        return scope.instances().stream()
                .map(key -> key.task() + " " + key.slot())
                .sorted()
                .collect(joining(", "));
    }
}
