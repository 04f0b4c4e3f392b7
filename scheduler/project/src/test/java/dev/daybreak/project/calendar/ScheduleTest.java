package dev.daybreak.project.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.dqc.calendar.Holidays;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
    private static final LocalDate BEFORE_SPRING_GAP = LocalDate.parse("2024-03-30");
    private static final LocalDate BEFORE_AUTUMN_OVERLAP = LocalDate.parse("2024-10-26");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            daily                       | daily 00:00
            DAILY   2:30                | daily 02:30
            daily at 02：30             | daily 02:30
            Workdays at 2:30            | workdays 02:30
            hourly                      | hourly :00
            hourly :05                  | hourly :05
            weekly Monday 03:00         | weekly mon 03:00
            weekly sat-mon, wed         | weekly mon,wed,sat,sun 00:00
            monthly 15, last 03:00      | monthly 15,31 03:00
            cron "0 0/30 9-17 ? * MON"  | cron 0 0/30 9-17 ? * MON
            manual                      | manual
            """)
    void readsWhatPeopleType(String typed, String meaning) {
        assertThat(ScheduleParser.parse(typed, Holidays.NONE))
                .hasToString(meaning)
                .isEqualTo(ScheduleParser.parse(meaning, Holidays.NONE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dayly 02:00          | did you mean daily?
            workday 02:00        | did you mean workdays?
            daily 24:00          | from 00:00 to 23:59
            daily mon 02:00      | found mon 02:00
            hourly 02:30         | from :00 to :59
            weekly 03:00         | but found nothing
            monthly 32           | from 1 to 31
            cron 30 2 * * *      | six fields
            cron 0 0 2 * * *     | put ?
            cron 0 0 2 30 2 ?    | no day that exists
            cron 0 99 2 * * ?    | bad cron expression
            """)
    void refusesTheRest(String typed, String reason) {
        assertThatThrownBy(() -> ScheduleParser.parse(typed, Holidays.NONE)).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"daily 02:30", "cron 0 30 2 * * ?"})
    void aTimeThatClocksSkipRunsAtTheEndOfTheGap(String schedule) {
        assertThat(due(schedule, BEFORE_SPRING_GAP)).containsExactly(Instant.parse("2024-03-31T01:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"daily 02:30", "cron 0 30 2 * * ?"})
    void aTimeThatClocksRepeatRunsOnce(String schedule) {
        assertThat(due(schedule, BEFORE_AUTUMN_OVERLAP)).containsExactly(Instant.parse("2024-10-27T00:30:00Z"));
    }

    @Test
    void anHourlyTaskHasItsTwentyFourInstancesInOrderOnBothDays() {
        assertThat(due("hourly :05", BEFORE_SPRING_GAP)).hasSize(24).isSorted().doesNotHaveDuplicates();
        assertThat(due("hourly :05", BEFORE_AUTUMN_OVERLAP))
                .hasSize(24)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aCronExpressionMayNameSecondsAndOffDays() {
        assertThat(due("cron 0/20 0 8 ? * SUN", BEFORE_SPRING_GAP))
                .hasSize(3)
                .endsWith(Instant.parse("2024-03-31T06:00:40Z"));
        assertThat(ScheduleParser.parse("cron 0/20 0 8 ? * MON", Holidays.NONE).occurrences("t", BEFORE_SPRING_GAP))
                .singleElement()
                .matches(Occurrence::skipped);
    }

    @Test
    void theBizdateFollowsTheProjectsZone() {
        Instant parisMidnight = Instant.parse("2024-06-30T22:00:00Z");

        assertThat(Bizdates.at(parisMidnight, PARIS)).isEqualTo("2024-06-30");
        assertThat(Bizdates.at(parisMidnight, ZoneId.of("UTC"))).isEqualTo("2024-06-29");
    }

    @Test
    void runDaysFollowTheScheduledDateAndShortMonthsAreNotMissed() {
        Schedule schedule = ScheduleParser.parse("monthly 1,31", Holidays.NONE);

        assertThat(LocalDate.parse("2023-02-01")
                        .datesUntil(LocalDate.parse("2023-04-01"))
                        .filter(bizdate ->
                                !schedule.occurrences("t", bizdate).get(0).skipped())
                        .map(Bizdates::format))
                .containsExactly("20230227", "20230228", "20230330", "20230331");
    }

    @Test
    void movingADailyTimeKeepsTheInstancesKey() {
        assertThat(ScheduleParser.parse("daily 02:00", Holidays.NONE)
                        .occurrences("t", BEFORE_SPRING_GAP)
                        .get(0)
                        .key())
                .isEqualTo(ScheduleParser.parse("daily 05:00", Holidays.NONE)
                        .occurrences("t", BEFORE_SPRING_GAP)
                        .get(0)
                        .key());
    }

    @Test
    void thePreviousInstanceIsTheLastOneNotSkipped() {
        LocalDate sunday = LocalDate.parse("2024-03-10");

        assertThat(ScheduleParser.parse("weekly mon", Holidays.NONE).previous(InstanceKey.daily("t", sunday)))
                .contains(InstanceKey.daily("t", sunday.minusDays(7)));
        assertThat(ScheduleParser.parse("hourly :05", Holidays.NONE)
                        .previous(new InstanceKey("t", sunday, LocalTime.of(0, 5))))
                .contains(new InstanceKey("t", sunday.minusDays(1), LocalTime.of(23, 5)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"20230229", "2023-2-1", "2023-0201", "yesterday", "00000101"})
    void refusesImpossibleDates(String text) {
        assertThat(Bizdates.parse(text)).isEmpty();
    }

    private static List<Instant> due(String schedule, LocalDate bizdate) {
        return ScheduleParser.parse(schedule, Holidays.NONE).occurrences("t", bizdate).stream()
                .map(each -> each.dueAt(PARIS))
                .toList();
    }
}
