package dev.daybreak.project.holiday;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.TestProject;
import dev.daybreak.project.calendar.InstanceKey;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HolidayFileTest {
    private static final String CLEAN = "date,kind,name\n2022-09-12,holiday,中秋节\n2022-10-08,workday,国庆节调休\n";

    private TestProject files;

    @BeforeEach
    void configure(@TempDir Path directory) {
        files = new TestProject(directory).config("holidays: holidays.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\ufeffdate,kind,name\r\n2022/9/12,Holiday,\"Moon, full\"\r\n,,\r\n\r\n2022/10/8, WORKDAY \r\n",
                "Holidays 2022\n\nName; Kind ;Date\nx;holiday;2022.09.12\ny;workday;20221008",
                "date，kind，name\n2022年9月12日，holiday，中秋节\n# 调休\n２０２２－１０－０８，workday，",
                "date\tkind\n12-Sep-22\tholiday\ndate\tkind\nSaturday, October 8, 2022\tworkday",
                "2022-09-12 00:00:00,holiday\n44842,workday\n2022-09-12,holiday"
            })
    void readsAListAsPeopleSaveIt(String text) {
        files.file("holidays.csv", text);

        assertHasTheTwoDates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "GBK", "UTF-16"})
    void theEncodingOfTheNamesDoesNotMatter(String encoding) {
        files.file("holidays.csv", CLEAN.getBytes(Charset.forName(encoding)));

        assertHasTheTwoDates();
    }

    @ParameterizedTest
    @CsvSource({"3/10/2022, 26/12/2022", "10/3/2022, 12/26/2022"})
    void oneUnmistakableDateSettlesTheOrderOfDayAndMonth(String october, String december) {
        files.file("holidays.csv", "date,kind\n" + october + ",holiday\n" + december + ",holiday");

        assertThat(files.load().holidays().listed().keySet()).hasToString("[2022-10-03, 2022-12-26]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3/10/2022,holiday                      | 2:1: error BAD_FILE: 3/10/2022 may be 3 October or 10 March
            26/12/2022,holiday~12/27/2022,holiday  | 3:1: error BAD_FILE: 12/27/2022 has day and month in another order
            ~2022-02-30,holiday                    | 3:1: error BAD_FILE: expected one date
            10/3/22,holiday                        | with its whole year
            2022-10-03,holliday                    | but found holliday; did you mean holiday?
            2022-10-08,holiday~2022-10-08,workday  | 3:1: error BAD_FILE: 2022-10-08 is both a holiday and a workday; see also line 2
            2022-10-03,holiday,"a~2022-10-04,holiday,b" | 2:1: error BAD_FILE: a quote is not closed
            2022-10-03,holiday~2022-10-04,holiday,"b | 3:1: error BAD_FILE: a quote is not closed
            2022-10-10,workday                     | 2:1: warning BAD_FILE: 2022-10-10 is a Monday
            ~                                      | lists no date
            """)
    void namesTheLineAndTheCause(String lines, String problem) {
        files.file("holidays.csv", "date,kind,name\n" + lines.replace('~', '\n'));

        assertThat(files.problems())
                .singleElement()
                .asString()
                .startsWith("holidays.csv:")
                .contains(problem);
    }

    @Test
    void withoutItsFileNoTaskMayRun() {
        files.task("a", "SELECT 1");

        assertThat(files.problems()).singleElement().asString().contains("there is no such file");
        assertThat(files.read().configIsValid()).isFalse();
    }

    @Test
    void aWorkdaysScheduleGoesByTheBizdateAndFollowsAnEdit() {
        files.file("holidays.csv", CLEAN).task("a", "--@schedule=workdays 02:30", "SELECT 1");
        Project before = files.load();
        String fingerprint = ProjectLoader.fingerprint(before.config());
        InstanceKey tuesday = InstanceKey.daily("a", LocalDate.of(2022, 9, 13));

        files.file("holidays.csv", CLEAN + "2022-09-09,holiday");
        Project after = files.load();

        assertThat(before.task("a").schedule().previous(tuesday).orElseThrow()).hasToString("a 20220909");
        assertThat(after.task("a").schedule().previous(tuesday).orElseThrow()).hasToString("a 20220908");
        assertThat(after.version()).isNotEqualTo(before.version());
        assertThat(ProjectLoader.fingerprint(before.config())).isNotEqualTo(fingerprint);
    }

    private void assertHasTheTwoDates() {
        assertThat(files.problems()).isEmpty();
        assertThat(files.load().holidays().listed())
                .containsExactly(
                        entry(LocalDate.of(2022, 9, 12), Holidays.Kind.HOLIDAY),
                        entry(LocalDate.of(2022, 10, 8), Holidays.Kind.WORKDAY));
    }
}
