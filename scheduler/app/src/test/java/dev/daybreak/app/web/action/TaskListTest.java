package dev.daybreak.app.web.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskListTest {
    private static final Set<String> TASKS = Set.of("daily", "daily report", "订单", "日报，华东", "a,b");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            daily, ods_*          | daily/ods_*
            daily report daily    | daily report/daily
            订单，日报，华东、daily | 订单/日报，华东/daily
            订单\u3000nothing      | 订单/nothing
            a,b,a                 | a,b/a
            """)
    void partsNamesButCutsNone(String typed, String names) {
        assertThat(TaskList.split(typed, TASKS::contains)).containsExactly(names.split("/"));
    }
}
