package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.Rows;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the values of a {@link Result} into the values that {@link Rows} promises. */
final class DuckDbValues {
    private DuckDbValues() {}

    /**
     * The type in which to fetch a value. Times travel as text: the driver passes them through the JVM's time zone,
     * which moves those that fall in a daylight-saving gap.
     */
    static DataType fetchedAs(DataType type) {
        if (type instanceof DataType.ArrayType array) {
            return new DataType.ArrayType(fetchedAs(array.element()));
        }
        if (type instanceof DataType.MapType map) {
            return new DataType.MapType(fetchedAs(map.key()), fetchedAs(map.value()));
        }
        if (type instanceof DataType.StructType struct) {
            return new DataType.StructType(struct.fields().stream()
                    .map(field -> new DataType.Field(field.name(), fetchedAs(field.type())))
                    .toList());
        }
        return type.isTemporal() ? Primitive.STRING : type;
    }

    /** Converts a row in place. */
    static void convert(List<@Nullable Object> row, List<DataType> types) {
        for (int i = 0; i < types.size(); i++) {
            row.set(i, value(row.get(i), types.get(i)));
        }
    }

    private static @Nullable Object value(@Nullable Object fetched, DataType type) {
        if (fetched == null) {
            return null;
        }
        if (type instanceof DataType.ArrayType array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : (List<?>) fetched) {
                elements.add(value(element, array.element()));
            }
            return elements;
        }
        if (type instanceof DataType.MapType map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) fetched).entrySet()) {
                entries.put(value(entry.getKey(), map.key()), value(entry.getValue(), map.value()));
            }
            return entries;
        }
        if (type instanceof DataType.StructType struct) {
            List<?> attributes = (List<?>) fetched;
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (int i = 0; i < attributes.size(); i++) {
                DataType.Field field = struct.fields().get(i);
                members.put(field.name(), value(attributes.get(i), field.type()));
            }
            return members;
        }
        if (type.isInteger()) {
            return ((Number) fetched).longValue();
        }
        return type.isTemporal() ? time((String) fetched, type) : fetched;
    }

    private static Object time(String text, DataType type) {
        try {
            return type == Primitive.DATE ? LocalDate.parse(text) : LocalDateTime.parse(text.replace(' ', 'T'));
        } catch (DateTimeParseException e) {
            throw new DaybreakException(ErrorCode.BAD_VALUE, text + " is outside the years 1 to 9999 of " + type, e);
        }
    }
}
