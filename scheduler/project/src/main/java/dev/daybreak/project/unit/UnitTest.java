package dev.daybreak.project.unit;

import dev.daybreak.project.config.Located;
import dev.daybreak.sql.problem.Position;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One test, as its file has it. Whether its tables and columns exist is not known yet.
 *
 * @param path relative to the project's folder
 * @param at the scheduled time, if the task has several a day
 * @param checks whether the task's checks are judged
 * @param expectBlocked whether they must hold the output back
 */
public record UnitTest(
        String path,
        Located task,
        LocalDate bizdate,
        Optional<LocalTime> at,
        Map<String, String> params,
        List<Listing> given,
        List<Listing> expect,
        boolean checks,
        boolean expectBlocked) {

    /** The rows of one table: typed ones, or else those of a file. */
    public record Listing(Located table, List<Row> rows, Optional<Located> file) {}

    public record Row(Position position, List<Cell> cells) {}

    /** @param value empty for NULL; a list or a mapping has become JSON */
    public record Cell(Located column, Optional<String> value) {}

    /** With values for the variables that it does not give itself. */
    public UnitTest withDefaults(Map<String, String> values) {
        Map<String, String> all = new HashMap<>(values);
        all.putAll(params);
        return new UnitTest(path, task, bizdate, at, all, given, expect, checks, expectBlocked);
    }
}
