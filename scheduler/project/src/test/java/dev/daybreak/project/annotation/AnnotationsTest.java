package dev.daybreak.project.annotation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.Project;
import dev.daybreak.project.TestProject;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnnotationsTest {
    private final TestProject project;

    AnnotationsTest(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--@extra_output=a,b",
                "  -- @ Extra_Output = A , shop.b ; -- both",
                "\uFEFF--@extra_output=a\r\n--@extra_output=\r\n--@extra_output=b;\r\n--@extra_output=a",
                "--\u00a0@extra_output＝a，`b`；",
                "SELECT 1; --@extra_output=a b--remark",
                "--@extra_output=a,b\n-- --@extra_output=c\n/*\n--@extra_output=d\n*/ SELECT '\n--@extra_output=e\n'\n-- @v := 1"
            })
    void acceptsWhatPeopleType(String script) {
        project.config("project: shop").task("t", script);

        assertThat(project.problems()).isEmpty();
        assertThat(project.load().task("t").tables().outputs()).hasToString("[a, b]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --@author=li              | 1:4: warning INVALID_ANNOTATION: unknown annotation author
            -- @name Daily sales      | 1:5: warning INVALID_ANNOTATION: an annotation needs an = sign
            --@extra_inptu=a          | 1:4: error INVALID_ANNOTATION: unknown annotation extra_inptu; did you mean extra_input?
            --@schedule: daily 02:00  | 1:4: error INVALID_ANNOTATION: an annotation needs an = sign
            --@schedule=daily 25:00   | 1:13: error INVALID_ANNOTATION: expected a time
            --@retries=many           | 1:12: error INVALID_ANNOTATION: expected a whole number
            --@timeout=90             | 1:12: error INVALID_ANNOTATION: expected a duration
            --@engine=sprak           | 1:11: error INVALID_ANNOTATION: expected one of duckdb, spark
            --@wait_for=orders.csv    | 1:13: error INVALID_ANNOTATION: expected file:PATH
            --@wait_for=file:${nope}  | 1:18: error UNDEFINED_VARIABLE
            --@param=month            | 1:10: error INVALID_ANNOTATION: expected name=value
            --@env=KEY=value          | 1:8: error INVALID_ANNOTATION: env takes only the names
            -- @end                   | 1:5: warning INVALID_ANNOTATION: unknown annotation end
            --@check=x: not_empty     | 1:10: error INVALID_CHECK: a check judges what its task writes
            """)
    void pointsAtAFault(String line, String problem) {
        assertThat(project.task("t", line).problems())
                .singleElement()
                .asString()
                .startsWith("tasks/t.sql:" + problem);
    }

    @Test
    void theScriptWinsOverRulesAndChecksAddUp() {
        project.config("""
                        tasks:
                          "**": {retries: 1, timeout: 1h, owner: all@example.com, param: {a: rule, b: rule}, env: A}
                          "ods/**": {retries: 2, check: [not_empty]}
                          renamed: {retry_delay: 5s}
                        """)
                .task(
                        "ods/t",
                        "--@name=renamed",
                        "--@owner=x@example.com, y@example.com",
                        "--@param=b=own",
                        "--@env=B, c",
                        "--@check=row_count < 9");

        TaskOptions options = project.load().task("renamed").options();

        assertThat(options.retries()).isEqualTo(2);
        assertThat(options.retryDelay()).isEqualTo(Duration.ofSeconds(5));
        assertThat(options.timeout()).contains(Duration.ofHours(1));
        assertThat(options.owners()).containsExactly("x@example.com", "y@example.com");
        assertThat(options.env()).containsExactlyInAnyOrder("A", "B", "c");
        assertThat(options.checks()).hasSize(2);
        assertThat(options.params().values())
                .extracting(value -> value.text())
                .containsExactlyInAnyOrder("rule", "own");
    }

    @Test
    void aBadRuleIsReportedOnceWhereItStands() {
        project.config("tasks: {'*': {retrys: 2}}").task("a").task("b");

        assertThat(project.problems())
                .containsExactly(
                        "daybreak.yml:1:15: error INVALID_CONFIG: unknown annotation retrys; did you mean retries?");
    }

    @Test
    void shellTasksHaveAnnotationsAndTheirTextIsNeverBound() {
        Project loaded = project.file("tasks/fetch.sh", """
                        #!/bin/sh
                        #@param=m=${yyyymm-1} n=2   # two at once
                        #@wait_for=table:ods/ds=${bizdate}
                        # @staticmethod
                        echo "${HOME}"
                        """).load();
        Task task = loaded.task("fetch");

        var bound = loaded.bind(task, InstanceKey.daily("fetch", LocalDate.of(2024, 1, 31)), Map.of());

        assertThat(project.problems()).isEmpty();
        assertThat(bound.variables()).containsEntry("m", "202312").containsEntry("n", "2");
        assertThat(bound.waitFor()).hasToString("[table ods/ds=20240131]");
        assertThat(bound.source().text()).contains("${HOME}");
    }
}
