package dev.daybreak.project.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.dqc.calendar.Holidays;
import java.text.ParseException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronWeekdaysTest {
    private static final String TIMES = "0 30 2,14 ? * ";
    private static final String KEEPS = " to keep the days that Daybreak 0.1.0 ran";
    private static final String MEANS = " for the days that it means on DataWorks and in a crontab";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1             | SUN             | MON
            02            | MON             | TUE
            7             | SAT             | SUN
            1,3,5         | SUN,TUE,THU     | MON,WED,FRI
            1-5           | SUN-THU         | MON-FRI
            6-7           | FRI,SAT         | SUN,SAT
            6-2           | SUN,MON,FRI,SAT | SUN,MON,TUE,SAT
            2/2           | MON,WED,FRI     | TUE,THU,SAT
            2-6/3         | MON,THU         | TUE,FRI
            6L            | FRIL            | SATL
            7l            | SATL            | SUNL
            2#1           | MON#1           | TUE#1
            2#5           | MON#5           | TUE#5
            L             | SAT             | SUN
            mon,5         | MON,THU         | MON,FRI
            MON-FRI/2     | MON-FRI         | MON,WED,FRI
            MONDAY-FRIDAY | MON             | MON-FRI
            """)
    void namesBothReadingsAndTheFirstMovesNothing(String field, String before, String elsewhere) throws ParseException {
        assertThatThrownBy(() -> parse(field))
                .hasMessageEndingWith("the weekday " + field + " is ambiguous in cron; write " + before + KEEPS
                        + ", or " + elsewhere + MEANS);
        assertThat(instances(parse(before))).isEqualTo(instances(new CronSchedule(TIMES + field)));
        assertThat(instances(parse(elsewhere))).isNotEqualTo(instances(parse(before)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0       | write SUN for the days
            0-4     | write SUN-THU for the days
            0,7     | write SUN for the days
            0L      | write SUNL for the days
            MON-5   | write MON-FRI for the days
            */2     | write SUN,TUE,THU,SAT to keep
            1#1,3#1 | write one task for each of MON#1 and WED#1 for the days
            8       | write names, as in MON-FRI
            """)
    void namesTheOneReadingWhereThereIsNoOther(String field, String advice) {
        assertThatThrownBy(() -> parse(field)).hasMessageContaining(advice).hasMessageNotContaining(", or ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "MON", "mon-fri", "FRI-MON", "MON-SUN", "SAT,SUN", "MON#2", "FRIL", "1-7", "WED 2024"})
    void acceptsWhatCanMeanOnlyOneThing(String field) throws ParseException {
        assertThat(parse(field)).isEqualTo(new CronSchedule(TIMES + field));
    }

    private static Schedule parse(String field) {
        return ScheduleParser.parse("cron " + TIMES + field, Holidays.NONE);
    }

    private static List<Occurrence> instances(Schedule schedule) {
        return LocalDate.of(2024, 1, 1)
                .datesUntil(LocalDate.of(2025, 1, 1))
                .flatMap(bizdate -> schedule.occurrences("t", bizdate).stream())
                .toList();
    }
}
