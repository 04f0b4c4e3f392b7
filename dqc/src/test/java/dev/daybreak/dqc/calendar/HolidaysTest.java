package dev.daybreak.dqc.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class HolidaysTest {

    private static final LocalDate FRIDAY_OFF = LocalDate.of(2022, 10, 7);
    private static final LocalDate SATURDAY_WORKED = LocalDate.of(2022, 10, 8);
    private static final Holidays OCTOBER = new Holidays(
            "holidays.csv",
            new TreeMap<>(Map.of(FRIDAY_OFF, Holidays.Kind.HOLIDAY, SATURDAY_WORKED, Holidays.Kind.WORKDAY)));

    @Test
    void listedDatesOverruleTheWeek() {
        assertThat(FRIDAY_OFF.minusDays(1).datesUntil(FRIDAY_OFF.plusDays(4)).map(OCTOBER::isWorkday))
                .containsExactly(true, false, true, false, true);
        assertThat(OCTOBER.previousWorkday(LocalDate.of(2022, 10, 10))).isEqualTo(SATURDAY_WORKED);
        assertThat(OCTOBER.previousWorkday(SATURDAY_WORKED)).isEqualTo("2022-10-06");
    }

    @Test
    void aListCoversTheYearsThatItNames() {
        assertThat(OCTOBER.notCovering(LocalDate.of(2022, 1, 1))).isEmpty();
        assertThat(OCTOBER.notCovering(LocalDate.of(2022, 12, 31))).isEmpty();
        assertThat(OCTOBER.beyondTheEnd(LocalDate.of(2023, 1, 1)))
                .contains("holidays.csv ends on 20221231, so it is not known whether 20230101 is a holiday");
        assertThat(OCTOBER.notCovering(LocalDate.of(2021, 12, 31)))
                .contains("holidays.csv starts in 2022, so it is not known whether 20211231 is a holiday");
        assertThat(Holidays.NONE.notCovering(LocalDate.of(2100, 1, 1))).isEmpty();
    }

    @Test
    void aBreakThatRunsIntoJanuaryDoesNotCoverTheNewYear() {
        var listed = new TreeMap<>(OCTOBER.listed());
        listed.put(LocalDate.of(2023, 1, 2), Holidays.Kind.HOLIDAY);

        assertThat(new Holidays("holidays.csv", listed).end()).contains(LocalDate.of(2023, 1, 2));
    }
}
