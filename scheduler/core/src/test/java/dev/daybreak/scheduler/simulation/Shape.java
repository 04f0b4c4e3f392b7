package dev.daybreak.scheduler.simulation;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import java.util.Map;

/**
 * A way in which a task keeps its table. Each has the SQL that writes it, and beside that a model of what plain daily
 * runs leave there. Every table has the columns {@code n} and {@code part}, where a model keeps one number for each part.
 */
enum Shape {
    DATED("daily", true, "INSERT OVERWRITE TABLE %1$s PARTITION (part = '${bizdate}') SELECT %2$s"),
    APPENDED("daily", true, "INSERT INTO %1$s PARTITION (part = '${bizdate}') SELECT %2$s"),
    CUMULATIVE(
            "daily",
            true,
            "INSERT OVERWRITE TABLE %1$s PARTITION (part = '${bizdate}') SELECT %2$s + (SELECT coalesce(sum(n), 0) FROM %1$s WHERE part = '${yyyymmdd-1}')"),
    /** Its {@code input} is a dated table, of which it copies three days. */
    RESTATED(
            "daily",
            true,
            "INSERT OVERWRITE TABLE %1$s PARTITION (part) SELECT sum(n), part FROM %3$s WHERE part BETWEEN '${yyyymmdd-2}' AND '${bizdate}' GROUP BY part"),
    HOURLY(
            "cron 0 0 1,9,17 * * ?",
            true,
            "INSERT OVERWRITE TABLE %1$s PARTITION (part = '${bizdate}$[hh24]') SELECT %2$s + $[hh24]"),
    HOURLY_APPENDS(
            "cron 0 0 1,9,17 * * ?", true, "INSERT INTO %1$s PARTITION (part = '${bizdate}') SELECT %2$s + $[hh24]"),
    MONTHLY("daily", true, "INSERT OVERWRITE TABLE %1$s PARTITION (part = '${yyyymm}') SELECT %2$s"),
    UNDATED("daily", false, "INSERT OVERWRITE TABLE %1$s SELECT %2$s, ''"),
    REBUILT(
            "daily",
            false,
            "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s AS SELECT CAST(%2$s AS BIGINT) AS n, '' AS part"),
    RUNNING_TOTAL(
            "daily", false, "INSERT OVERWRITE TABLE %1$s SELECT %2$s + (SELECT coalesce(sum(n), 0) FROM %1$s), ''"),
    LOG("daily", false, "INSERT INTO %1$s SELECT %2$s, '${bizdate}'"),
    TIDY_LOG("daily", false, "DELETE FROM %1$s WHERE part = '${bizdate}'; INSERT INTO %1$s SELECT %2$s, '${bizdate}'"),
    TRIMMED_LOG(
            "daily", false, "DELETE FROM %1$s WHERE part >= '${bizdate}'; INSERT INTO %1$s SELECT %2$s, '${bizdate}'");

    private final String schedule;
    private final boolean partitioned;
    private final String write;

    Shape(String schedule, boolean partitioned, String write) {
        this.schedule = schedule;
        this.partitioned = partitioned;
        this.write = write;
    }

    String script(String table, String value, String input) {
        String create = "CREATE TABLE IF NOT EXISTS " + table
                + (partitioned ? " (n BIGINT) PARTITIONED BY (part STRING);" : " (n BIGINT, part STRING);");
        return "--@schedule=%s\n%s\n%s;"
                .formatted(schedule, this == REBUILT ? "" : create, write.formatted(table, value, input));
    }

    /** Whether one part is written again by every run. */
    boolean isInPlace() {
        return this == MONTHLY || this == UNDATED || this == REBUILT || this == RUNNING_TOTAL;
    }

    /** Whether the run that comes some days later writes this day's rows again. A trimmed log is one partition, which each run builds on. */
    boolean isWrittenAgainAfter(long days) {
        return days > 0 && (this == TRIMMED_LOG || (this == RESTATED && days <= 2));
    }

    boolean hasDayPartitions() {
        return partitioned && this != MONTHLY && this != HOURLY;
    }

    /** The part that an instance's result goes to. */
    String part(InstanceKey key) {
        String day = Bizdates.format(key.bizdate());
        return switch (this) {
            case HOURLY -> "%s%02d".formatted(day, key.slot().getHour());
            case MONTHLY -> day.substring(0, 6);
            case UNDATED, REBUILT, RUNNING_TOTAL -> "";
            default -> day;
        };
    }

    /** What the instance does to the model of its table. */
    void run(InstanceKey key, long value, Map<String, Long> table, Map<String, Long> input) {
        String part = part(key);
        switch (this) {
            case CUMULATIVE ->
                table.put(
                        part,
                        value + table.getOrDefault(Bizdates.format(key.bizdate().minusDays(1)), 0L));
            case RESTATED -> table.put(part, input.get(part));
            case HOURLY -> table.put(part, value + key.slot().getHour());
            case HOURLY_APPENDS -> table.merge(part, value + key.slot().getHour(), Long::sum);
            case RUNNING_TOTAL -> table.merge(part, value, Long::sum);
            default -> table.put(part, value);
        }
    }
}
