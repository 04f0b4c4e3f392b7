package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Lives through random days of a source in which rows share their times, commit late and are changed, while loads are
 * missed and run again. After each day's run, every table must hold the source's rows exactly once.
 */
@Costly
class IncrementalHistoriesTest {
    private static final int DAYS = 6;

    /** In this history, a changed row leaves the count as it was although another has come before the lookback. */
    private static final int FIRST_SEED = 3;

    private static final String COLUMNS = "(id BIGINT, v BIGINT, at DATETIME";
    private static final String KEY = ", PRIMARY KEY (id)";
    private static final String BY_DAY = ") PARTITIONED BY (ds STRING)";
    private static final String DAY = " PARTITION (ds = '${bizdate}')";

    private Days days;
    private Shop shop;
    private Random random;
    private int nextId = 100;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("daybreak.histories", 1)).map(number -> FIRST_SEED + number);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingIsLostOrDoubled(int seed, @TempDir Path directory) throws SQLException {
        random = new Random(seed * 7919L);
        days = Days.in(directory);
        try (Shop opened = Shop.of(days)) {
            shop = opened;
            shop.run("create table events (id bigint, v bigint, at timestamp); create table users (like events)");
            load("by_time", COLUMNS + ")", "INTO by_time", "events", "at");
            load(
                    "by_id",
                    COLUMNS + ") PARTITIONED BY (part STRING)",
                    "INTO by_id",
                    "(select *, v % 2 as part from events) e",
                    "id LOOKBACK 3");
            load("by_day", COLUMNS + BY_DAY, "OVERWRITE TABLE by_day" + DAY, "events", "at");
            load("current", COLUMNS + KEY + ")", "INTO current", "users", "at");
            load("changes", COLUMNS + KEY + BY_DAY, "INTO changes" + DAY, "users", "at");
            for (int day = 9; day < 9 + DAYS; day++) {
                live(day);
                days.clock().advance(Duration.ofDays(1));
            }
        }
    }

    private void live(int day) {
        for (int i = random.nextInt(5); i > 0; i--) {
            write(day);
        }
        if (day > 9 && random.nextBoolean()) {
            days.run("by_time by_id by_day current changes", 9 + random.nextInt(day - 9))
                    .succeeded();
        }
        days.run("by_day changes", day).succeeded();
        assertSame("events", "by_day");
        assertSame(
                "users", "(SELECT * FROM changes QUALIFY row_number() OVER (PARTITION BY id ORDER BY ds DESC) = 1) c");
        if (random.nextInt(4) > 0) {
            days.run("by_time by_id current", day).succeeded();
            assertSame("events", "by_time");
            assertSame("events", "by_id");
            assertSame("users", "current");
        }
    }

    /** Most rows are of this evening, some share the last time or fall just before it, and a few are much older. */
    private void write(int day) {
        String evening = "timestamp '2022-10-%02d 23:%s0'".formatted(day, random.nextInt(3));
        String time = switch (random.nextInt(8)) {
            case 0, 1 -> "coalesce(max(at), %s)".formatted(evening);
            case 2, 3 -> "coalesce(max(at) - interval '10 minutes', %s)".formatted(evening);
            case 4 -> "timestamp '2022-10-01 12:00'";
            default -> evening;
        };
        nextId += 2;
        int id = random.nextInt(3) == 0 ? nextId - 1 - 2 * random.nextInt(4) : nextId;
        int value = random.nextInt(3);
        shop.run("insert into events select %s, %s, %s from events"
                .formatted(id, value, time + " + count(*) * interval '0'"));
        shop.run("insert into users select %s, %s, %s from users"
                .formatted(nextId, value, time + " + count(*) * interval '0'"));
        if (random.nextBoolean()) {
            shop.run("update users set v = v + 10, at = greatest(%s, (select max(at) from users)) where id = %s"
                    .formatted(evening, nextId - 2 * random.nextInt(4)));
        }
    }

    private void load(String table, String columns, String target, String source, String column) {
        days.task(
                table,
                "--@check=allow_empty",
                "CREATE TABLE IF NOT EXISTS %s %s;".formatted(table, columns),
                "LOAD %s FROM CONNECTION shop QUERY 'select * from %s' INCREMENTAL BY %s;"
                        .formatted(target, source, column));
    }

    private void assertSame(String source, String table) {
        assertThat(days.cli().rows("SELECT id, v, at FROM " + table))
                .as(table)
                .containsExactlyInAnyOrderElementsOf(shop.run("select id || ' ' || v || ' ' || at from " + source));
    }
}
