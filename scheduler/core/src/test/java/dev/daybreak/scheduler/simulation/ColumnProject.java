package dev.daybreak.scheduler.simulation;

import dev.daybreak.scheduler.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A random project whose tasks pass three columns on in different ways, and random edits to it. */
final class ColumnProject {
    private static final List<String> COLUMNS = List.of("a", "b", "c");
    private static final String TODAY = " WHERE ds = '${bizdate}'";

    /** In a form, 1 and 2 stand for the inputs, and x, y and z for random columns. */
    private static final List<String> FORMS = List.of(
            "SELECT $x, $y, $z FROM $1" + TODAY,
            "SELECT $x + $y, 1, 2 FROM $1" + TODAY + " AND $z > 0",
            "SELECT count(*), 0, 0 FROM $1" + TODAY,
            "SELECT $x, sum($y), count(*) FROM $1" + TODAY + " GROUP BY $x",
            "SELECT DISTINCT $x AS p, $y AS q, 0 AS r FROM (SELECT * FROM $1" + TODAY + ") s",
            "SELECT * EXCEPT (ds) FROM $1" + TODAY,
            "SELECT sum($x), max($y), 0 FROM $1 WHERE ds BETWEEN '${yyyymmdd-1}' AND '${bizdate}'",
            "SELECT min($x), 0, 0 FROM $1 WHERE ds = MAX_PT('$1')",
            "SELECT $x, rank() OVER (ORDER BY $y), 0 FROM $1" + TODAY,
            "SELECT $x, 0, 0 FROM $1" + TODAY + " UNION ALL SELECT $y, $z, 1 FROM $2" + TODAY,
            "SELECT l.$x, r.$y, 0 FROM (SELECT * FROM $1" + TODAY + ") l LEFT JOIN (SELECT * FROM $2" + TODAY
                    + ") r ON l.$z = r.$z",
            "SELECT $x, 0, 0 FROM $1" + TODAY + " AND $y IN (SELECT $z FROM $2" + TODAY + ")",
            "SELECT $x, e, 0 FROM $1 LATERAL VIEW explode(array($y, 1L)) v AS e" + TODAY);

    /** The last but one can swap values between rows, and the last changes nothing. */
    private static final List<String> EDITS =
            List.of("$x + 1", "IF($y = 1, 0, $x)", "nullif($x, 2)", "$y", "3 - $x", "$x + 0 * length('$x')");

    private final Site site;
    private final Random random;
    private final List<String> queries = new ArrayList<>();

    ColumnProject(Site site, Random random, int tasks) {
        this.site = site;
        this.random = random;
        queries.add(
                "SELECT n % 4, (n + ${bizdate}) % 4, n div 2 % 4 FROM (SELECT explode(sequence(0L, 7L)) AS n) numbers");
        for (int i = 1; i < tasks; i++) {
            queries.add(filled(Pipeline.pick(random, FORMS))
                    .replace("$1", "t" + random.nextInt(i))
                    .replace("$2", "t" + random.nextInt(i)));
        }
        IntStream.range(0, tasks).forEach(this::write);
    }

    List<String> tables() {
        return IntStream.range(0, queries.size()).mapToObj(i -> "t" + i).toList();
    }

    boolean usesMaxPt(String task) {
        return queries.get(tables().indexOf(task)).contains("MAX_PT");
    }

    /** Changes one column of a task near the top, or now and then drops some of its rows. Returns the task's name. */
    String edit() {
        int task = Math.min(random.nextInt(queries.size()), random.nextInt(queries.size() / 2));
        String column = Pipeline.pick(random, COLUMNS);
        String value = filled(Pipeline.pick(random, EDITS).replace("$x", column));
        String filter = random.nextInt(6) == 0 ? filled(" WHERE $x <> 1") : "";
        queries.set(
                task,
                "SELECT * REPLACE (%s AS %s) FROM (SELECT 0L a, 0L b, 0L c WHERE FALSE UNION ALL SELECT * FROM (%s) q) e%s"
                        .formatted(value, column, queries.get(task), filter));
        write(task);
        return "t" + task;
    }

    private String filled(String form) {
        List<String> shuffled = new ArrayList<>(COLUMNS);
        Collections.shuffle(shuffled, random);
        return form.replace("$x", shuffled.get(0))
                .replace("$y", shuffled.get(1))
                .replace("$z", shuffled.get(2));
    }

    private void write(int task) {
        site.files.task(
                "t" + task,
                "--@check=allow_empty",
                "CREATE TABLE IF NOT EXISTS t" + task + " (a BIGINT, b BIGINT, c BIGINT) PARTITIONED BY (ds STRING);",
                "INSERT OVERWRITE TABLE t" + task + " PARTITION (ds = '${bizdate}') " + queries.get(task));
    }

    @Override
    public String toString() {
        return String.join("\n", queries);
    }
}
