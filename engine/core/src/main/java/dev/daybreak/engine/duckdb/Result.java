package dev.daybreak.engine.duckdb;

import java.io.Serializable;
import java.sql.Array;
import java.sql.Blob;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns and rows that a statement returned. The values are plain Java objects that need no connection, so a
 * worker can send them to Daybreak.
 */
record Result(List<String> columns, List<List<@Nullable Object>> rows) implements Serializable {
    /** A value of the driver's, with lists for its arrays and structs, and bytes for its blobs. */
    static @Nullable Object plain(@Nullable Object value) throws SQLException {
        // Most values end here, and a test for a class is much cheaper than the tests for interfaces below.
        if (value instanceof String || value instanceof Number) {
            return value;
        }
        if (value instanceof Array array) {
            return plainList((Object[]) array.getArray());
        }
        if (value instanceof Struct struct) {
            return plainList(struct.getAttributes());
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(plain(entry.getKey()), plain(entry.getValue()));
            }
            return entries;
        }
        if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
        }
        return value;
    }

    /** A row's values by the names of their columns. */
    Map<String, @Nullable Object> named(List<@Nullable Object> row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            values.put(columns.get(i), row.get(i));
        }
        return values;
    }

    private static List<@Nullable Object> plainList(Object[] values) throws SQLException {
        List<@Nullable Object> list = new ArrayList<>(values.length);
        for (Object value : values) {
            list.add(plain(value));
        }
        return list;
    }
}
