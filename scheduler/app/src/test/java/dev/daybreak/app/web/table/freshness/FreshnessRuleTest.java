package dev.daybreak.app.web.table.freshness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.web.page.Times;
import dev.daybreak.app.web.table.freshness.WriterFacts.Write;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Schedule;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreshnessRuleTest {
    private static final ZoneId ZONE = ZoneId.of("Asia/Singapore");
    /** 03:30 on Friday 4 November, whose bizdate is 20221103. */
    private static final Instant NOW = Instant.parse("2022-11-03T19:30:00Z");

    private static final Map<String, Schedule> SCHEDULES = Map.of(
            "daily", new Schedule.Daily(LocalTime.of(2, 0)),
            "later", new Schedule.Daily(LocalTime.of(7, 0)),
            "hourly", new Schedule.Hourly(5),
            "quarter to", new Schedule.Hourly(45),
            "weekly", new Schedule.Weekly(Set.of(DayOfWeek.MONDAY), LocalTime.of(2, 0)),
            "monthly", new Schedule.Monthly(Set.of(31), LocalTime.of(2, 0)),
            "manual", new Schedule.Manual());

    /** The circumstances are words that change a plain success. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            daily      | SUCCEEDED | 20221103       |           | FRESH           | t 20221103 is published. The next run is due at 5 Nov 02:00.
            later      | SUCCEEDED | 20221102       |           | NOT_DUE         | t 20221102 is published. The next run is due at 07:00.
            later      | FAILED    | 20221101       |           | LATE            | t 20221102 failed: why.
            weekly     | SUCCEEDED | 20221030       |           | FRESH           | due at 7 Nov 02:00
            weekly     | BLOCKED   | 20221023       |           | LATE            | t 20221030 is blocked: why.
            weekly     |           |                |           | NOT_DUE         | has published nothing yet. The next run is due at 7 Nov 02:00.
            monthly    | SUCCEEDED | 20221030       |           | FRESH           | due at 30 Nov 02:00
            monthly    |           | 20220929       |           | LATE            | has not run for 20221030, which was due at 31 Oct 02:00
            hourly     | SUCCEEDED | 20221103 03:05 |           | FRESH           | due at 04:05
            quarter to | SUCCEEDED | 20221103 02:45 |           | FRESH           | due at 03:45
            hourly     | SUCCEEDED | 20221103 03:05 | gap       | MISSED_RUNS     | of the day's 4 runs so far, 1 did not succeed
            hourly     | SUCCEEDED | 20221103 03:05 | gap whole | FRESH           | is published
            hourly     | RUNNING   | 20221103 02:05 |           | NOT_READY       | was due at 03:05 and is running
            hourly     | RUNNING   | 20221103 01:05 |           | LATE            | was due at 03:05 and is running
            daily      | WAITING   | 20221102       |           | NOT_READY       | has not started: why.
            daily      | WAITING   | 20221102       | stuck     | LATE            | has not started: why.
            daily      | WAITING   | 20221103       |           | BEING_RERUN     | is published, and its rerun has not started
            daily      | WAITING   | 20221103       | stuck     | RERUN_STUCK     | is published, and its rerun has not started
            daily      | SUCCEEDED | 20221103       | warned    | WARNED          | is published, and a check warned: why.
            daily      | SKIPPED   | 20221102       |           | LATE            | was skipped
            daily      | FAILED    | 20221103       |           | RERUN_STUCK     | the rows of its earlier run stand
            daily      | SUCCEEDED | 20221102       |           | NO_NEW_ROWS     | wrote nothing to this table
            daily      | SUCCEEDED | 20221103       | empty     | NO_NEW_ROWS     | published no rows
            daily      | SUCCEEDED | 20221103       | gone      | NO_NEW_ROWS     | has since been dropped
            daily      | SUCCEEDED | 20221103       | restored  | CHANGED         | restore
            monthly    | SUCCEEDED | 20221030    | old unlogged | CHANGED         | were written again at 03:30
            monthly    | SUCCEEDED | 20221030       | old       | FRESH           | is published
            daily      | SUCCEEDED | 20221103       | stalled   | NO_NEW_ROWS     | no rows for any day after 20221102
            daily      | SUCCEEDED | 20221104       |           | NO_NEW_ROWS     | wrote nothing to this table
            daily      | FAILED    | 20221104       |           | LATE            | t 20221103 failed
            daily      | SUCCEEDED | 20221104       | whole     | FRESH           | is published
            daily      | SUCCEEDED | 20221103       | stale     | STALE           | why
            daily      | SUCCEEDED | 20221103       | outdated  | OUTDATED        | why
            daily      | SUCCEEDED | 20221103       | paused    | PAUSED          | no more will come
            daily      |           | 20221101       | paused    | LATE            | It is paused.
            daily      | SUCCEEDED |                | unseen    | UNKNOWN         | does not see what it writes
            manual     | SUCCEEDED | 20220101       |           | NO_SCHEDULE     | nothing is owed
            manual     | SUCCEEDED | 20220101       | stale     | STALE           | why
            manual     |           |                |           | NO_SCHEDULE     | nothing is owed
            """)
    void judgesAWriterByWhatItOwes(
            String schedule, InstanceState state, String written, String circumstances, State expected, String why) {
        Set<String> has = Set.of(String.valueOf(circumstances).split(" "));
        var owed = new Owed("t", SCHEDULES.get(schedule), ZONE, NOW);
        Optional<Write> write = Optional.ofNullable(written).map(when -> write(when, has));
        Optional<InstanceView> instance = Optional.ofNullable(state)
                .map(present -> instance(
                        owed.latest().orElseGet(() -> write.orElseThrow().key()), present, has));
        Optional<Write> own =
                write.filter(last -> instance.map(InstanceView::key).equals(Optional.of(last.key())));
        var day = new Tally(Map.of(
                has.contains("warned") ? Status.WARNED : Status.SUCCEEDED,
                owed.latest().map(owed::runsUpTo).orElse(0) - (has.contains("gap") ? 1 : 0)));
        var facts = new WriterFacts(
                owed, instance, day, own, write, List.of(), has.contains("paused"), has.contains("unseen"));

        Standing standing = new FreshnessRule(facts, new Times(ZONE, NOW)).standing();

        assertThat(standing.state()).isEqualTo(expected);
        assertThat(standing.why()).contains(why);
    }

    @Test
    void beforeItsFirstTimeOfTheDayAnHourlyTaskOwesLastNightsRun() {
        var owed = new Owed("t", new Schedule.Hourly(45), ZONE, Instant.parse("2022-11-03T16:10:00Z"));
        assertThat(owed.latest()).contains(new InstanceKey("t", LocalDate.of(2022, 11, 2), LocalTime.of(23, 45)));
    }

    private static Write write(String when, Set<String> has) {
        String[] parts = (when + " 00:00").split(" ");
        return new Write(
                new InstanceKey("t", Bizdates.parse(parts[0]).orElseThrow(), LocalTime.parse(parts[1])),
                !has.contains("empty"),
                Optional.empty(),
                Optional.of(LocalDate.of(2022, 11, 2)).filter(day -> has.contains("stalled")),
                has.contains("whole"),
                Optional.of(NOW).filter(time -> !has.contains("gone")),
                Optional.of("restore").filter(author -> has.contains("restored")),
                !has.contains("unlogged"));
    }

    private static InstanceView instance(InstanceKey key, InstanceState state, Set<String> has) {
        return new InstanceView(
                1,
                key,
                NOW,
                state,
                "why\nand more",
                Optional.empty(),
                has.contains("stuck"),
                has.contains("stale"),
                has.contains("outdated"),
                false,
                1,
                Optional.empty(),
                Optional.of(NOW.minusSeconds(has.contains("old") ? 3600 : 1)));
    }
}
