package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.engine.transfer.stage.JsonValues;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file with one JSON object in each line. It is read as lines of text, so that each fault has its line. */
record JsonSource(TextFile content, Wanted wanted, Workbench bench) implements FileSource {
    /** JSON holds no bare control character, so this never splits a line. */
    private static final CsvDialect LINES = new CsvDialect("\u0001", "", "", "", 1);

    private static final String LINE = CsvDialect.field(0);
    private static final String OBJECT = "\"#object\"";
    private static final String IS_OBJECT =
            "CASE WHEN json_valid(%1$s) THEN regexp_matches(%1$s, '^\\s*\\{') ELSE FALSE END".formatted(LINE);
    private static final String NO_OBJECT =
            "this is no JSON object; JSON Lines has one whole object in each line, with no commas or brackets between them";
    private static final int MOST_KEYS = 10_000;

    @Override
    public Reading direct() {
        return reading(LINES.read(content.path(), 0, TypedFields.NONE));
    }

    @Override
    public Reading numbered() {
        return reading(LINES.readNumbered(content, 0, bench));
    }

    @Override
    public String place(String number) {
        return wanted.file().line(number);
    }

    @Override
    public DaybreakException explain(DaybreakException refusal) {
        return LINES.explain(refusal, wanted.file());
    }

    @Override
    public Names names() {
        return keys(documents(LINES.read(content.path(), 0, TypedFields.NONE)));
    }

    private static String documents(String lines) {
        return "(SELECT *, CASE WHEN %s THEN %s END AS \"#object\" FROM %s WHERE trim(%2$s) <> '')"
                .formatted(IS_OBJECT, LINE, lines);
    }

    private Reading reading(String lines) {
        String documents = documents(lines);
        Names keys = keys(documents);
        List<String> paths = new ArrayList<>();
        String selectList = wanted.selectList(column -> spellingsOf(column, keys).stream()
                .map(key -> value(DUCKDB.string(path(key)), column, paths))
                .reduce("coalesce(%s, %s)"::formatted));
        // One parse gives all the values. DuckDB leaves out whichever of the two lists no column takes from.
        String lists = "json_extract_string(%s, %s) AS \"#values\", json_extract_string(%s, %2$s) AS \"#digits\""
                .formatted(
                        OBJECT,
                        "CAST([" + String.join(", ", paths) + "] AS VARCHAR[])",
                        JsonValues.withNumbersQuoted(OBJECT));
        return new Reading("SELECT *, %s, CASE WHEN %s IS NULL THEN %s END AS %s FROM (SELECT *, %s FROM %s)"
                .formatted(selectList, OBJECT, DUCKDB.string(NO_OBJECT), Reading.REFUSAL, lists, documents));
    }

    /** The SQL for a column's text. It adds the path to those that must be extracted. */
    private static String value(String path, Column column, List<String> paths) {
        if (column.type() == Primitive.JSON) {
            return "nullif(CAST(json_extract(%s, %s) AS VARCHAR), 'null')".formatted(OBJECT, path);
        }
        paths.add(path);
        return (JsonValues.needsAllDigits(column.type()) ? "\"#digits\"[" : "\"#values\"[") + paths.size() + "]";
    }

    /** A record may lack a key, but a key that all of them lack is more likely misspelled. */
    private Names keys(String documents) {
        List<List<@Nullable String>> rows;
        try {
            rows = bench.duckDb()
                    .texts(
                            "SELECT DISTINCT unnest(coalesce(json_keys(\"#object\"), [NULL])) FROM %s ORDER BY 1 LIMIT %s"
                                    .formatted(documents, MOST_KEYS + 1));
        } catch (DaybreakException e) {
            throw explain(e);
        }
        if (rows.size() > MOST_KEYS) {
            throw wanted.file().refusal("has more than " + MOST_KEYS + " different keys");
        }
        Names keys = new Names(
                rows.stream().map(row -> row.get(0)).filter(Objects::nonNull).toList());
        boolean allAreObjects = keys.given().size() == rows.size();
        if (allAreObjects) {
            wanted.requireIn(keys);
        }
        return keys;
    }

    /** Records may spell a key in different ways. The very name of another column is none of them. */
    private List<String> spellingsOf(Column column, Names keys) {
        Set<String> others = wanted.columns().stream()
                .map(Column::name)
                .filter(name -> !name.equals(column.name()))
                .collect(toSet());
        return keys.given().stream()
                .filter(key -> !new Names(List.of(key)).positions(column).isEmpty())
                .filter(key -> !others.contains(key.toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparing(key -> !key.equalsIgnoreCase(column.name())))
                .toList();
    }

    private static String path(String key) {
        return "$.\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
