package dev.daybreak.sql.function;

import static java.util.Objects.requireNonNull;

import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.ArrayType;
import dev.daybreak.sql.type.DataType.Char;
import dev.daybreak.sql.type.DataType.MapType;
import dev.daybreak.sql.type.DataType.Primitive;
import dev.daybreak.sql.type.DataType.StructType;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * Converts between values as tables store them and as a script must see them, also inside arrays, maps and structs. Two
 * things differ. Tables hold times by the clock of the project's zone, while a script may SET another zone; and a
 * stored CHAR may have padding that a script must not see.
 *
 * @param stored the zone that every script of the project starts in
 * @param zonelessTimes whether a TIMESTAMP may really be a TIMESTAMP_NTZ, which must not move with the zone
 */
public record StoredForms(ZoneId stored, Mode mode, boolean zonelessTimes) {
    private static final FunctionDefinition CONVERSION = FunctionDefinition.scalar("stored_form", "");

    /**
     * A table holds times by the wall clock of one zone, and may hold a CHAR with its padding.
     *
     * @return empty if the script can take the values as they are
     */
    public Optional<BoundFunction> reading(DataType type) {
        boolean rezones = differ(stored, mode.zone());
        return conversion(
                type,
                part -> part instanceof Char || (rezones && isTime(part)),
                (part, value) -> part instanceof Char
                        ? Form.each(dialect -> Casts.unpadded(dialect, value))
                        : Form.of(ZoneTemplates.fromUtc(ZoneTemplates.toUtc(value, stored), mode.zone())));
    }

    /** A time in an hour that the clocks of either zone repeat is refused, since it could come back an hour off. */
    public Optional<BoundFunction> writing(DataType type) {
        boolean rezones = differ(stored, mode.zone());
        return conversion(type, part -> rezones && isTime(part), (part, value) -> {
            String utc = ZoneTemplates.toUtc(value, mode.zone());
            String shown = ZoneTemplates.fromUtc(utc, stored);
            String reason = "%%s cannot be moved from %s to the project's zone, %s, in an hour that the clocks repeat"
                    .formatted(mode.zone(), stored);
            return Form.of("CASE WHEN %s = %s OR %s <> %s THEN #fail(%s, %2$s) ELSE %s END"
                    .formatted(
                            ZoneTemplates.fromUtc("(" + utc + " - INTERVAL '1' HOUR)", mode.zone()),
                            value,
                            ZoneTemplates.toUtc(shown, stored),
                            utc,
                            Form.quoted(reason),
                            shown));
        });
    }

    private Optional<BoundFunction> conversion(
            DataType type, Predicate<DataType> changes, BiFunction<DataType, String, Form> change) {
        if (!type.hasPart(changes)) {
            return Optional.empty();
        }
        BiFunction<DataType, String, Form> sure = (part, value) ->
                zonelessTimes && part == Primitive.TIMESTAMP ? refusal(value) : change.apply(part, value);
        Call.Operand operand = new Call.Operand("value", type, null, List.of(), true);
        return Optional.of(new BoundFunction(
                CONVERSION,
                new Call(CONVERSION.name(), List.of(operand.name()), List.of(operand), type, mode),
                Form.each(dialect -> new Parts(dialect, changes, sure).of(type, "{value}", 0))));
    }

    private Form refusal(String value) {
        String reason =
                "%s may be a TIMESTAMP, which moves with odps.sql.timezone, or a TIMESTAMP_NTZ, which does not, and"
                        + " tables hold both alike; keep to the zone " + stored
                        + ", or replace TIMESTAMP_NTZ everywhere";
        return Form.of("CASE WHEN %1$s IS NOT NULL THEN #fail(%2$s, %1$s) ELSE %1$s END"
                .formatted(value, Form.quoted(reason)));
    }

    private record Parts(Dialect dialect, Predicate<DataType> changes, BiFunction<DataType, String, Form> change) {
        String of(DataType type, String value, int depth) {
            if (!type.hasPart(changes)) {
                return value;
            }
            if (type instanceof ArrayType array) {
                return each(array.element(), value, depth);
            }
            if (type instanceof MapType map) {
                return "%s(%s, %s)"
                        .formatted(
                                dialect == Dialect.DUCKDB ? "map" : "map_from_arrays",
                                each(map.key(), "map_keys(" + value + ")", depth),
                                each(map.value(), "map_values(" + value + ")", depth));
            }
            if (type instanceof StructType struct) {
                List<String> members = struct.fields().stream()
                        .map(field -> of(field.type(), dialect.field(value, field.name()), depth))
                        .toList();
                return "CASE WHEN %s IS NOT NULL THEN %s END"
                        .formatted(value, Form.struct(struct.fields(), members).in(dialect));
            }
            return requireNonNull(change.apply(type, value).in(dialect));
        }

        private String each(DataType element, String array, int depth) {
            String name = "_part" + depth + "_";
            return "list_transform(%s, lambda %s: %s)".formatted(array, name, of(element, name, depth + 1));
        }
    }

    private static boolean differ(ZoneId a, ZoneId b) {
        return !a.getRules().equals(b.getRules());
    }

    private static boolean isTime(DataType type) {
        return type == Primitive.DATETIME || type == Primitive.TIMESTAMP;
    }
}
