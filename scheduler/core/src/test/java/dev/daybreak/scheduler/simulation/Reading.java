package dev.daybreak.scheduler.simulation;

import dev.daybreak.project.calendar.Bizdates;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;

/** A way in which a task gets one number out of its parent's table, as SQL and as a model. */
enum Reading {
    DAY("WHERE part BETWEEN '${bizdate}' AND '${bizdate}99'"),
    EXACT_DAY("WHERE part = '${bizdate}'"),
    WINDOW("WHERE part BETWEEN '${yyyymmdd-2}' AND '${bizdate}99'"),
    SINCE_YESTERDAY("WHERE part >= '${yyyymmdd-1}'"),
    MONTH("WHERE part LIKE '${yyyymm}%%'"),
    COMPUTED_WINDOW("WHERE datediff(getdate(), to_date(substr(part, 1, 8), 'yyyymmdd'), 'dd') <= 3"),
    LATEST("WHERE part = MAX_PT('%1$s')"),
    EVERYTHING("");

    private final String filter;

    Reading(String filter) {
        this.filter = filter;
    }

    /** An undated table that is only added to is read as it is, so its readers have to pick their own days. */
    static List<Reading> suiting(Shape parent) {
        return switch (parent) {
            case MONTHLY -> List.of(LATEST, EVERYTHING);
            case UNDATED, REBUILT, RUNNING_TOTAL -> List.of(EVERYTHING);
            case LOG, TIDY_LOG, TRIMMED_LOG -> List.of(EXACT_DAY, WINDOW);
            case HOURLY -> List.of(DAY, WINDOW, SINCE_YESTERDAY, MONTH, COMPUTED_WINDOW, LATEST, EVERYTHING);
            default -> List.of(values());
        };
    }

    boolean hasLowerBound() {
        return this != LATEST && this != EVERYTHING;
    }

    String sql(String table) {
        return ("(SELECT coalesce(sum(n), 0) FROM %1$s " + filter + ")").formatted(table);
    }

    /** @param table as the daily runs have left it by the time of the read, and so with nothing of later days */
    long of(NavigableMap<String, Long> table, LocalDate day) {
        String from = switch (this) {
            case DAY, EXACT_DAY -> Bizdates.format(day);
            case WINDOW, COMPUTED_WINDOW -> Bizdates.format(day.minusDays(2));
            case SINCE_YESTERDAY -> Bizdates.format(day.minusDays(1));
            case LATEST -> table.lastKey();
            case MONTH, EVERYTHING -> "";
        };
        return table.tailMap(from).values().stream().mapToLong(Long::longValue).sum();
    }
}
