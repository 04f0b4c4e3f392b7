package dev.daybreak.scheduler.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CausesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no file in/20221001/09.csv                        | no file in/20221002/10.csv
            no file clicks_9.csv                              | no file clicks_10.csv
            no partition ds=20221001/hh=09                    | no partition ds=20221001/hh=23
            2022-10-02T09:05:01.123+08:00 refused             | 2022-10-02T10:05:07.9+08:00 refused
            ERROR 2022-10-02 09:05:01 refused                 | ERROR 2023-01-01 10:05:01 refused
            error: 09:05 is missing                           | error: 10:05 is missing
            attempt 1 of 3 gave up after 900 ms               | attempt 12 of 3 gave up after 1.2 s
            gave up at 11:05 AM                               | gave up at 1:05 PM
            request 0a1b2c3d-0a1b-4c3d-8e9f-abcdefabcdef lost | request ffffffff-1111-4222-8333-444455556666 lost
            trace 9f8e7d6c5b at 0x7ffe                        | trace abc1234def at 0x11
            cannot open /tmp/tmpab_x9kq/out                   | cannot open /tmp/tmpzzyyxxw/out
            第9小时的文件不存在                                 | 第10小时的文件不存在
            """)
    void timesCountsAndGeneratedNamesAreNoNewReason(String one, String other) {
        assertThat(Causes.ofMessage(one)).isEqualTo(Causes.ofMessage(other));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            exited with code 1          | exited with code 137
            HTTP 404 at 09:00           | HTTP 503 at 09:00
            ERROR 1045 (28000)          | ERROR 2003 (28000)
            ORA-00942                   | ORA-01017
            no column col1              | no column col2
            KeyError: 'price'           | KeyError: 'amount'
            no file orders/09.csv       | no file clicks/09.csv
            文件不存在                    | 连接被拒绝
            """)
    void codesNamesAndWordsAre(String one, String other) {
        assertThat(Causes.ofMessage(one)).isNotEqualTo(Causes.ofMessage(other));
    }

    @Test
    void aBadValueIsKnownByItsPlaceAndNotByTheValue() {
        assertThat(badValue(3, "cannot cast 'n/a' to BIGINT"))
                .isEqualTo(badValue(3, "cannot cast 'none' to BIGINT"))
                .isNotEqualTo(badValue(4, "cannot cast 'n/a' to BIGINT"))
                .isNotEqualTo(badValue(3, "division by zero"));
    }

    @Test
    void aMessageOfAnyLengthIsReduced() {
        assertThat(Causes.ofMessage("row " + "1,".repeat(50_000) + "1")).containsExactly("row #");
    }

    private static List<String> badValue(int line, String message) {
        return Causes.ofProblem(Problem.error("a.sql", new Position(line, 1), ErrorCode.BAD_VALUE, message));
    }
}
