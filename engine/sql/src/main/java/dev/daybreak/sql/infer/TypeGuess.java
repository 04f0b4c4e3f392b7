package dev.daybreak.sql.infer;

import static dev.daybreak.sql.type.DataType.Primitive.BIGINT;
import static dev.daybreak.sql.type.DataType.Primitive.DOUBLE;
import static dev.daybreak.sql.type.DataType.Primitive.STRING;
import static dev.daybreak.sql.type.DataType.Primitive.VOID;

import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The best guess so far at the type of one unknown column, or of a part of one, such as an array's elements. Each use
 * of the column is a clue with a {@link Weight}, and the weightiest clues decide. If those disagree, the wider type
 * wins, and as a last resort STRING, which holds any value and converts to most types.
 */
final class TypeGuess {
    /** How much a clue counts, from least to most. */
    enum Weight {
        /** It stands beside a value of the type. */
        HINT,
        /** A function or an operator converts it to the type. */
        USE,
        /** A script stores a value of the type in it. */
        WRITE,
        /** A statement would be refused if it were of another kind. */
        NEED,
        /** A script takes it apart, as only a value of this kind can be. */
        STRUCTURE
    }

    private static final Pattern IDENTIFIER = Pattern.compile("(.*_)?(u?id|no)");

    private final String name;
    private final Map<String, TypeGuess> fields = new LinkedHashMap<>();

    /** The fields that scripts take by position alone. One that a script names takes the place of one of these. */
    private final List<TypeGuess> positions = new ArrayList<>();

    private DataType decided = VOID;
    private DataType widestNumber = VOID;
    private Weight weight = Weight.HINT;
    private @Nullable Reason reason;
    private @Nullable TypeGuess element;
    private @Nullable TypeGuess key;

    TypeGuess(String name) {
        this.name = name;
    }

    /** VOID while there is no clue. */
    DataType type() {
        if (decided instanceof DataType.ArrayType) {
            return new DataType.ArrayType(element().type());
        }
        if (decided instanceof DataType.MapType) {
            return new DataType.MapType(key().type(), element().type());
        }
        if (decided instanceof DataType.StructType) {
            List<DataType.Field> members = members().stream()
                    .map(member -> new DataType.Field(member.name, member.type()))
                    .toList();
            return new DataType.StructType(
                    members.isEmpty() ? List.of(new DataType.Field(placeholder(0), VOID)) : members);
        }
        return decided.isNumeric() ? widestNumber : decided;
    }

    Weight weight() {
        return weight;
    }

    Optional<Reason> reason() {
        return Optional.ofNullable(reason);
    }

    void suggest(DataType type, Weight clue, Reason why) {
        if (type == VOID) {
            return;
        }
        DataType wide = widened(type);
        if (wide.isNumeric()) {
            widestNumber =
                    Coercions.common(widestNumber, wide).map(TypeGuess::widened).orElse(wide);
        }
        if (decided == VOID || clue.compareTo(weight) > 0) {
            decide(wide, clue, why);
        } else if (clue == weight
                && !decided.isComplex()
                && !holdingBoth(decided, wide).equals(decided)) {
            decide(holdingBoth(decided, wide), clue, why);
        }
        suggestParts(type, clue, why);
    }

    /** Some number, which may have a fraction. An identifier has none, and DOUBLE would cut a long one. */
    void suggestNumber(Weight clue, Reason why) {
        suggest(IDENTIFIER.matcher(name).matches() ? BIGINT : DOUBLE, clue, why);
    }

    /** Takes over the verdict of a guess that must have the same type. */
    void follow(TypeGuess other, Reason why) {
        suggest(other.type(), other.weight, why);
    }

    /** The elements of an array, or the values of a map. */
    TypeGuess element() {
        if (element == null) {
            element = new TypeGuess(name);
        }
        return element;
    }

    TypeGuess key() {
        if (key == null) {
            key = new TypeGuess("");
        }
        return key;
    }

    TypeGuess field(String fieldName) {
        return fields.computeIfAbsent(fieldName, TypeGuess::new);
    }

    /** @param usualName what to call the field unless a script names it, or empty */
    TypeGuess member(int position, String usualName) {
        while (positions.size() <= position) {
            boolean usable = positions.size() == position
                    && !usualName.isEmpty()
                    && positions.stream().noneMatch(other -> other.name.equals(usualName));
            positions.add(new TypeGuess(usable ? usualName : placeholder(positions.size())));
        }
        return members().get(position);
    }

    /** With STRING wherever the type is still open. */
    static DataType completed(DataType type) {
        return type.mapParts(part -> part == VOID ? STRING : part);
    }

    private List<TypeGuess> members() {
        Map<String, TypeGuess> unplaced = new LinkedHashMap<>(fields);
        positions.forEach(position -> unplaced.remove(position.name));
        Iterator<TypeGuess> others = unplaced.values().iterator();
        List<TypeGuess> members = new ArrayList<>();
        for (TypeGuess position : positions) {
            TypeGuess namesake = fields.get(position.name);
            members.add(namesake != null ? namesake : others.hasNext() ? others.next() : position);
        }
        others.forEachRemaining(members::add);
        return members;
    }

    private static String placeholder(int position) {
        return "field_" + (position + 1);
    }

    private void decide(DataType type, Weight clue, Reason why) {
        decided = type;
        weight = clue;
        reason = why;
    }

    private void suggestParts(DataType type, Weight clue, Reason why) {
        if (type instanceof DataType.ArrayType array) {
            element().suggest(array.element(), clue, why);
        } else if (type instanceof DataType.MapType map) {
            key().suggest(map.key(), clue, why);
            element().suggest(map.value(), clue, why);
        } else if (type instanceof DataType.StructType struct) {
            struct.fields().forEach(member -> field(member.name()).suggest(member.type(), clue, why));
        }
    }

    private static DataType holdingBoth(DataType first, DataType second) {
        if (second.isComplex()) {
            return second;
        }
        return Coercions.common(first, second)
                .map(TypeGuess::widened)
                .orElse(Coercions.implicit(first, STRING) && Coercions.implicit(second, STRING) ? STRING : first);
    }

    /** One use never shows the range of a column, so a guess is the widest type of its kind. */
    private static DataType widened(DataType type) {
        if (type.isText()) {
            return STRING;
        }
        if (type instanceof DataType.Decimal decimal) {
            DataType.Decimal usual = DataType.Decimal.DEFAULT;
            boolean fits = decimal.scale() <= usual.scale()
                    && decimal.precision() - decimal.scale() <= usual.precision() - usual.scale();
            return fits ? usual : decimal;
        }
        return type.isInteger() ? BIGINT : type.isFloating() ? DOUBLE : type;
    }
}
