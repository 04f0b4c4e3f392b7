package dev.daybreak.dqc.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyOutputTest {

    /** Each character is a day from the first of October: its rows, or {@code -} if it is not published. */
    @ParameterizedTest
    @CsvSource({
        "12,        3, ",
        "123,       4, the last 3 published dates all had rows (3 on 20221003)",
        "1-2--3-,   8, the last 3 published dates all had rows (3 on 20221006)",
        "0111111,   8, ",
        "01111119,  9, the last 7 published dates all had rows (9 on 20221008)",
        "11-11111,  3, ",
        "111-0,     4, the last 3 published dates all had rows (1 on 20221003)"
    })
    void theLastSevenPublishedDatesBeforeItDecide(String days, int today, String cause) {
        NavigableMap<LocalDate, Long> rows = new TreeMap<>();
        for (int i = 0; i < days.length(); i++) {
            if (days.charAt(i) != '-') {
                rows.put(LocalDate.of(2022, 10, i + 1), (long) (days.charAt(i) - '0'));
            }
        }

        assertThat(EmptyOutput.breaksHabit(rows, LocalDate.of(2022, 10, today)).orElse(null))
                .isEqualTo(cause == null ? null : "row_count is 0, but " + cause);
    }
}
