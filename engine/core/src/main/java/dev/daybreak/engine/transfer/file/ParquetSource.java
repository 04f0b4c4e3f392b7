package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Parquet file. A column of another type than the table's goes through text, and is held to the same rules. */
final class ParquetSource implements FileSource {
    private final DataFile file;
    private final String rows;
    private final Names names;
    private final String selectList;
    private final Set<String> typed = new HashSet<>();

    ParquetSource(Wanted wanted, Workbench bench) {
        file = wanted.file();
        rows = DuckDbSql.readParquet(List.of(file.path()));
        List<List<@Nullable String>> described;
        try {
            described = bench.duckDb().texts("DESCRIBE SELECT * FROM " + rows);
        } catch (DaybreakException e) {
            throw file.refusal("is no Parquet file, or is cut short or damaged");
        }
        var stored = new ParquetNames(file, bench);
        names = new Names(stored.ofColumns(wanted.columns()));
        wanted.requireIn(names);
        Map<Column, Integer> positions = wanted.positionsIn(names);
        positions.forEach((column, position) -> stored.requireDistinctFields(position));
        selectList = wanted.selectList(column -> Optional.ofNullable(positions.get(column))
                .map(described::get)
                .map(found ->
                        cell("f." + DUCKDB.quote(requireNonNull(found.get(0))), requireNonNull(found.get(1)), column)));
    }

    @Override
    public Names names() {
        return names;
    }

    @Override
    public Reading direct() {
        return reading("NULL");
    }

    @Override
    public Reading numbered() {
        return reading("row_number() OVER ()");
    }

    @Override
    public String place(String number) {
        return file.name() + ", row " + number;
    }

    @Override
    public DaybreakException explain(DaybreakException refusal) {
        return file.refusal("cannot be read: " + refusal.problem().message());
    }

    private Reading reading(String place) {
        return new Reading(
                "SELECT %s AS %s, %s, CAST(NULL AS VARCHAR) AS %s FROM %s AS f"
                        .formatted(place, Reading.PLACE, selectList, Reading.REFUSAL, rows),
                typed);
    }

    private String cell(String value, String storedType, Column column) {
        DataType type = column.type();
        boolean same = storedType.equals(type == Primitive.INT ? "INTEGER" : DUCKDB.typeName(type));
        // Text is still checked, since the column may limit its length or want JSON.
        if (same && !storedType.equals("VARCHAR")) {
            typed.add(column.name());
            return value;
        }
        if (storedType.equals("BLOB")) {
            return "decode(" + value + ")";
        }
        boolean complex = storedType.endsWith("]") || storedType.startsWith("MAP") || storedType.startsWith("STRUCT");
        return "CAST(" + (complex ? "to_json(" + value + ")" : value) + " AS VARCHAR)";
    }
}
