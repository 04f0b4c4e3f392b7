package dev.daybreak.benchmarks.quality;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.engine.Rows;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.table.Column;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Measures how often the explanation of a broken rule is right. It plants a change in one segment of a public data set,
 * or evenly in all rows, runs the task, and reads what {@code checks} says. A case counts if its rule passes on the
 * clean day and breaks on the planted one.
 */
public final class ExplanationBenchmark implements Benchmark {
    private static final int DAYS = 42;
    private static final int FIRST_PLANTED_DAY = 14;
    private static final int TRIES_FOR_EACH_CASE = 10;
    private static final double LEAST_SEGMENT = 0.1;
    private static final double LARGEST_SEGMENT = 0.7;
    private static final List<Integer> PERCENTS = List.of(50, 70, 90, 100);

    private static final String SCRIPT = """
            --@check=allow_drift
            --@check=row_count change vs 7d block ${limit}
            --@check=sum(%1$s) change vs 7d block ${limit}
            --@check=null_rate(tag) <= 5%%
            CREATE TABLE IF NOT EXISTS planted (%2$s, tag BIGINT) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE planted PARTITION (ds = '${bizdate}')
            SELECT %3$s, if(dice = 0 OR ('${kind}' = 'RATE' AND hit), NULL, 1)
            FROM (SELECT *, (${segment}) AND dice < ${percent} AS hit FROM source WHERE bizdate = '${bizdate}') marked
            WHERE NOT ('${kind}' = 'COUNT' AND coalesce(hit, FALSE));
            """;

    /** What is done to the rows that are hit, and how the rule that notices begins. */
    private enum Kind {
        /** They are lost. */
        COUNT("row_count"),
        /** Their amount is tripled. */
        SUM("sum"),
        /** They get a NULL. */
        RATE("null_rate");

        private final String rule;

        Kind(String rule) {
            this.rule = rule;
        }
    }

    private record Segment(String column, String value) {}

    @Override
    public String name() {
        return "explain";
    }

    @Override
    public String description() {
        return "planted segments named and even changes called even, in data=CSV_FILES with date=SQL and amount=COLUMN";
    }

    @Override
    public void run(Bench bench) throws IOException, SQLException {
        String amount = requireNonNull(bench.options().get("amount"), "give amount=COLUMN");
        NavigableMap<LocalDate, Rows> data = DailyData.read(bench);
        LocalDate first = data.firstKey().plusDays(bench.option("skip", 60));
        data = data.subMap(first, true, first.plusDays(DAYS), false);
        List<LocalDate> dates = List.copyOf(data.keySet());
        setUp(bench, data, amount);
        List<Segment> segments = segments(data.values());
        Random random = new Random(bench.option("seed", 16));
        for (Kind kind : Kind.values()) {
            List<LocalDate> calm = calmDays(bench, kind, dates.subList(FIRST_PLANTED_DAY, dates.size()));
            for (boolean even : List.of(false, true)) {
                int cases = 0;
                int right = 0;
                int wanted = bench.option("cases", 40);
                for (int tries = 0; cases < wanted && tries < wanted * TRIES_FOR_EACH_CASE; tries++) {
                    LocalDate date = calm.get(random.nextInt(calm.size()));
                    Segment segment = segments.get(random.nextInt(segments.size()));
                    int percent = even ? random.nextInt(20, 71) : PERCENTS.get(random.nextInt(PERCENTS.size()));
                    Optional<JsonNode> result =
                            plant(bench, kind, date, even ? Optional.empty() : Optional.of(segment), percent);
                    if (result.isPresent()) {
                        cases++;
                        boolean isRight = even
                                ? isEven(result.get())
                                : namesFirst(result.get(), segment, requireNonNull(data.get(date)));
                        right += isRight ? 1 : 0;
                        if (!isRight) {
                            System.out.println("    " + date + " " + (even ? "even" : segment) + " " + percent + "%: "
                                    + result.get().get("explanation_text").path(0));
                        }
                    }
                }
                bench.report(
                        "%s: %s, of %d".formatted(kind, even ? "called even" : "planted segment first", cases),
                        100.0 * right / cases,
                        "%");
            }
        }
    }

    /** Those on which the rule passes when nothing is planted. */
    private static List<LocalDate> calmDays(Bench bench, Kind kind, List<LocalDate> dates) throws IOException {
        List<LocalDate> calm = new ArrayList<>();
        for (LocalDate date : dates) {
            if (run(bench, Bizdates.format(date), kind, "TRUE", 0)
                    .path("verdict")
                    .asText()
                    .equals("PASS")) {
                calm.add(date);
            }
        }
        return calm;
    }

    private static boolean isEven(JsonNode result) {
        return result.get("explanation_text").path(0).asText().contains("spread evenly");
    }

    /** A code and its label are two names for the same rows, and either is right. */
    private static boolean namesFirst(JsonNode result, Segment planted, Rows day) {
        Set<Map.Entry<String, JsonNode>> named =
                result.get("explanation").path(0).path("segment").properties();
        return named.size() == 1
                && named.stream()
                        .map(column ->
                                new Segment(column.getKey(), column.getValue().asText()))
                        .allMatch(segment ->
                                segment.equals(planted) || rowsOf(segment, day).equals(rowsOf(planted, day)));
    }

    private static List<Integer> rowsOf(Segment segment, Rows day) {
        int place = Lists.transform(day.columns(), Column::name).indexOf(segment.column());
        return IntStream.range(0, day.values().size())
                .filter(row -> place >= 0
                        && String.valueOf(day.values().get(row).get(place)).equals(segment.value()))
                .boxed()
                .toList();
    }

    /** The day is put back afterwards, in case the planted one was published. */
    private static Optional<JsonNode> plant(
            Bench bench, Kind kind, LocalDate date, Optional<Segment> segment, int percent) throws IOException {
        String day = Bizdates.format(date);
        String condition = segment.map(some -> "CAST(%s AS STRING) = %s"
                        .formatted(SyntaxFormat.name(some.column()), SyntaxFormat.string(some.value())))
                .orElse("TRUE");
        JsonNode result = run(bench, day, kind, condition, percent);
        if (!result.path("verdict").asText().equals("BLOCK")) {
            run(bench, day, kind, "TRUE", 0);
            return Optional.empty();
        }
        return Optional.of(result);
    }

    private static JsonNode run(Bench bench, String day, Kind kind, String segment, int percent) throws IOException {
        bench.anyhow(
                bench.scratch(),
                "run",
                "--bizdate",
                day,
                "--param",
                "kind=" + kind,
                "--param",
                "segment=" + segment,
                "--param",
                "percent=" + percent);
        JsonNode results = new ObjectMapper()
                .readTree(bench.daybreak(bench.scratch(), "checks", "--bizdate", day, "--format", "json"))
                .get("results");
        return results.valueStream()
                .filter(result -> result.get("rule").asText().startsWith(kind.rule))
                .findFirst()
                .orElseThrow();
    }

    private static void setUp(Bench bench, NavigableMap<LocalDate, Rows> data, String amount) throws IOException {
        List<Column> columns = data.firstEntry().getValue().columns();
        String declared = columns.stream()
                .map(column ->
                        SyntaxFormat.name(column.name()) + " " + (column.type().isNumeric() ? column.type() : "STRING"))
                .collect(joining(", "));
        String selected = columns.stream()
                .map(column -> SyntaxFormat.name(column.name())
                        + (column.name().equals(amount) ? " * if('${kind}' = 'SUM' AND hit, 3, 1)" : ""))
                .collect(joining(", "));
        var json = new ObjectMapper();
        var dice = new Random(1);
        StringBuilder lines = new StringBuilder();
        data.forEach((date, rows) -> rows.values().forEach(row -> {
            ObjectNode line = json.createObjectNode()
                    .put("bizdate", Bizdates.format(date))
                    .put("dice", dice.nextInt(100));
            IntStream.range(0, row.size()).forEach(i -> line.set(columns.get(i).name(), json.valueToTree(row.get(i))));
            lines.append(line).append('\n');
        }));
        bench.write("source.jsonl", lines.toString());
        bench.write("daybreak.yml", "params: {kind: NONE, segment: 'TRUE', percent: 0}\n");
        String script = SCRIPT.formatted(SyntaxFormat.name(amount), declared, selected);
        bench.write("tasks/planted.sql", script.replace("${limit}", "100000%"));
        bench.daybreak(
                bench.scratch(),
                "sql",
                "CREATE TABLE source (" + declared
                        + ", bizdate STRING, dice BIGINT); LOAD OVERWRITE TABLE source FROM LOCATION 'source.jsonl'");
        bench.daybreak(
                bench.scratch(),
                "backfill",
                "--from",
                Bizdates.format(data.firstKey()),
                "--to",
                Bizdates.format(data.lastKey()));
        bench.write("tasks/planted.sql", script.replace("${limit}", "10%"));
    }

    /** The values of text columns that have a fair part of the rows, and have it on every day. */
    private static List<Segment> segments(Collection<Rows> days) {
        Multiset<Segment> rows = LinkedHashMultiset.create();
        Multiset<Segment> daysPresent = HashMultiset.create();
        for (Rows day : days) {
            List<Segment> cells = day.values().stream()
                    .flatMap(row -> IntStream.range(0, row.size())
                            .filter(i -> row.get(i) != null
                                    && day.columns().get(i).type().isText())
                            .mapToObj(i -> new Segment(day.columns().get(i).name(), String.valueOf(row.get(i)))))
                    .toList();
            rows.addAll(cells);
            daysPresent.addAll(Set.copyOf(cells));
        }
        double all = days.stream().mapToInt(day -> day.values().size()).sum();
        return rows.elementSet().stream()
                .filter(segment -> daysPresent.count(segment) == days.size())
                .filter(segment ->
                        rows.count(segment) >= LEAST_SEGMENT * all && rows.count(segment) <= LARGEST_SEGMENT * all)
                .toList();
    }
}
