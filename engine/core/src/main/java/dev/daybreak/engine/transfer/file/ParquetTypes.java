package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that hold the columns of a Parquet file. DuckDB is asked for the parts of a nested one, so no type's text is parsed. */
record ParquetTypes(DataFile file, Workbench bench) {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");

    /** By name, in the file's order. */
    Map<String, DataType> columns() {
        Map<String, DataType> columns = new LinkedHashMap<>();
        described("*").forEach((name, type) -> columns.put(name, typeOf("f." + DUCKDB.quote(name), type)));
        return columns;
    }

    private DataType typeOf(String value) {
        return typeOf(value, described(value).values().iterator().next());
    }

    private DataType typeOf(String value, String stored) {
        if (stored.endsWith("]")) {
            return new DataType.ArrayType(typeOf(value + "[1]"));
        }
        if (stored.startsWith("MAP")) {
            return new DataType.MapType(typeOf("map_keys(" + value + ")[1]"), typeOf("map_values(" + value + ")[1]"));
        }
        if (stored.startsWith("STRUCT")) {
            return new DataType.StructType(described("unnest(" + value + ")").entrySet().stream()
                    .map(field -> new DataType.Field(
                            field.getKey().toLowerCase(Locale.ROOT),
                            typeOf(
                                    "struct_extract(" + value + ", " + DUCKDB.string(field.getKey()) + ")",
                                    field.getValue())))
                    .toList());
        }
        Matcher decimal = DECIMAL.matcher(stored);
        if (decimal.matches()) {
            return new DataType.Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (stored) {
            case "BOOLEAN", "TINYINT", "SMALLINT", "BIGINT", "FLOAT", "DOUBLE", "DATE", "JSON" ->
                Primitive.valueOf(stored);
            case "INTEGER", "UTINYINT", "USMALLINT" -> Primitive.INT;
            case "UINTEGER" -> Primitive.BIGINT;
            case "UBIGINT" -> new DataType.Decimal(20, 0);
            case "BLOB" -> Primitive.BINARY;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP WITH TIME ZONE" -> Primitive.TIMESTAMP;
            case "TIMESTAMP_NS" -> hasNanoseconds(value) ? Primitive.STRING : Primitive.TIMESTAMP;
            default -> Primitive.STRING;
        };
    }

    private boolean hasNanoseconds(String time) {
        return !bench.duckDb()
                .texts("SELECT 'found' FROM %s WHERE epoch_ns(%s) %% 1000 <> 0 LIMIT 1".formatted(rows(), time))
                .isEmpty();
    }

    private Map<String, String> described(String selectList) {
        Map<String, String> types = new LinkedHashMap<>();
        try {
            bench.duckDb()
                    .texts("DESCRIBE SELECT " + selectList + " FROM " + rows())
                    .forEach(column -> types.put(requireNonNull(column.get(0)), requireNonNull(column.get(1))));
        } catch (DaybreakException e) {
            throw file.refusal("is no Parquet file, or is cut short or damaged");
        }
        return types;
    }

    private String rows() {
        return DuckDbSql.readParquet(List.of(file.path())) + " AS f";
    }
}
