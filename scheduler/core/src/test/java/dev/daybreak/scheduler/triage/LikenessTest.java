package dev.daybreak.scheduler.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LikenessTest {
    private static final LocalDate DAY = LocalDate.of(2022, 10, 1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            | tasks/orders.sh exited with code 1: orders got HTTP 429 for 20221001 after 31 ms | tasks/用户.sh exited with code 1: 用户 got HTTP 429 for 2022-10-02 after 1200 ms
            | tasks/orders.sh exited with code 1: job 3f9a77c1 hit the quota at 2022-10-01 03:15:02 | tasks/用户.sh exited with code 1: job 0b12de44 hit the quota at 2022-10-01 03:19:59
            | connection crm: Connection to db:5432 refused | connection crm: An I/O error occurred while sending to the backend
            BAD_FILE | cannot read oss://in/a.csv: the connection to https://oss failed (refused) | cannot list oss://in/b/: https://oss did not answer in time
            INVALID_CONFIG | cannot read s3://in/a.csv: the server does not know the key; check the store in in daybreak.yml | cannot read s3://in/b.csv: the server does not know the key; check the store in in daybreak.yml
            UNKNOWN_TABLE | no table rates_20221001 | no table rates_20221002
            UNKNOWN_COLUMN | no column price | no column price
            """)
    void twoTasksShareACause(@Nullable ErrorCode code, String one, String other) {
        assertThat(Likeness.group(List.of(failed("orders", 0, code, one), failed("用户", 1, code, other))))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UNKNOWN_TABLE | no table orders | no table 用户
            UNKNOWN_TABLE | no table shard_01 | no table shard_02
            UNKNOWN_TABLE | no table shop_100234 | no table shop_100235
            BAD_FILE | no file data/orders.csv | no file data/用户.csv
            BAD_FILE | no file data/shop_11.csv | no file data/shop_12.csv
            BAD_FILE | cannot read oss://in/a.csv: https://oss did not answer in time | cannot read oss://out/a.csv: https://s3 did not answer in time
            INVALID_CONFIG | cannot read oss://in/a.csv: it is archived; restore it first | cannot read oss://in/b.csv: it is archived; restore it first
            INVALID_STATEMENT | connection crm: relation "socket" does not exist | connection crm: relation "reset" does not exist
            BAD_VALUE | cannot cast 'n/a' to BIGINT | cannot cast '12,50' to BIGINT
            | connection crm: Connection refused | connection erp: Connection refused
            | connection crm: Connection refused | connection crm: deadlock detected
            | tasks/orders.sh exited with code 1 | tasks/用户.sh exited with code 1
            | tasks/orders.sh exited with code 1: table orders not found | tasks/用户.sh exited with code 1: table 用户 not found
            | tasks/orders.sh exited with code 1: HTTP 429 | tasks/用户.sh exited with code 1: HTTP 500
            | tasks/orders.sh exited with code 1: no route to 10.0.0.1 | tasks/用户.sh exited with code 1: no route to 10.0.0.2
            """)
    void twoTasksHaveACauseEach(@Nullable ErrorCode code, String one, String other) {
        assertThat(Likeness.group(List.of(failed("orders", 0, code, one), failed("用户", 0, code, other))))
                .hasSize(2);
    }

    @Test
    void oneTaskStumblingOverDifferentValuesIsOneCauseAsItsAlertsAre() {
        assertThat(Likeness.group(List.of(
                        failed("orders", 0, ErrorCode.BAD_VALUE, "cannot cast 'n/a' to BIGINT"),
                        failed("orders", 1, ErrorCode.BAD_VALUE, "cannot cast '12,50' to BIGINT"))))
                .hasSize(1);
    }

    @Test
    void aMemberStillAnswersToItsGroupsIdWhenItIsTheLastOneLeft() {
        Trouble last = failed("orders", 0, null, "quota exceeded");
        String id = Likeness.group(List.of(last, failed("users", 0, null, "quota exceeded")))
                .keySet()
                .iterator()
                .next();

        assertThat(Likeness.has(last, id)).isTrue();
        assertThat(Likeness.has(failed("orders", 0, null, "disk full"), id)).isFalse();
    }

    @Test
    void blocksAreAlikeByWhereTheirChangeBegins() {
        var groups = Likeness.group(List.of(
                blocked("a", "not_empty", "feed", null),
                blocked("b", "row_count change vs 1d block 20%", "feed", null),
                blocked("c", "not_empty", "other_feed", null),
                blocked("d", "unique(id)", "feed", "id")));

        assertThat(groups.values().stream()
                        .map(group -> group.stream()
                                .map(member -> member.key().task())
                                .toList()))
                .containsExactlyInAnyOrder(List.of("a", "b"), List.of("c"), List.of("d"));
    }

    private static Trouble failed(String task, int day, @Nullable ErrorCode code, String message) {
        Optional<Problem> problem = Optional.ofNullable(code)
                .map(known -> Problem.error("tasks/" + task + ".sql", new Position(task.length(), 1), known, message));
        return new Trouble.Failed(
                0,
                InstanceKey.daily(task, DAY.plusDays(day)),
                problem.map(Problem::toString).orElse(message),
                problem);
    }

    private static Trouble blocked(String task, String rule, String origin, @Nullable String column) {
        var explanation = new Explanation("", List.of(), new Explanation.Origin(origin, origin, column, ""));
        return new Trouble.Blocked(
                0,
                InstanceKey.daily(task, DAY),
                task,
                List.of(new Trouble.BrokenRule(task, rule, "", task, explanation)));
    }
}
