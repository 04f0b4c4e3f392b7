package dev.daybreak.sql.infer;

import static dev.daybreak.sql.type.DataType.Primitive.VOID;

import dev.daybreak.sql.infer.TypeGuess.Weight;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What inference knows of an expression: its type so far, and the guessed columns that the type comes from.
 *
 * @param origins the guesses whose type the expression shares. In {@code max(x) > 0}, {@code max(x)} shares that of
 *     {@code x}, so the comparison is a clue about {@code x}
 * @param constant its value, if it is a literal
 * @param column the guessed column that it is, unchanged
 */
record Value(
        DataType own, List<TypeGuess> origins, @Nullable Object constant, Draft.@Nullable Slot column) {
    static final Value UNKNOWN = of(VOID);

    static Value of(DataType type) {
        return new Value(type, List.of(), null, null);
    }

    static Value constant(DataType type, Object constant) {
        return new Value(type, List.of(), constant, null);
    }

    static Value sharing(DataType own, Stream<TypeGuess> origins) {
        return new Value(own, origins.distinct().toList(), null, null);
    }

    /** One of several values, as CASE and coalesce give it. */
    static Value choice(List<Value> options, Reason why) {
        DataType fixed = VOID;
        for (Value option : options) {
            fixed = Coercions.common(fixed, option.own).orElse(fixed);
            if (option.origins.isEmpty()) {
                options.forEach(other -> other.standsBeside(option, why));
            }
        }
        // One string makes the whole a string, whatever the others are.
        return fixed.isText() ? of(fixed) : sharing(fixed, options.stream().flatMap(option -> option.origins.stream()));
    }

    /** One column of a set operation, where text meets only text and a number only numbers. */
    static Value union(List<Value> branches, Reason why) {
        Value whole = sharing(VOID, branches.stream().flatMap(branch -> branch.origins.stream()));
        DataType fixed = VOID;
        for (Value branch : branches) {
            fixed = Coercions.common(fixed, branch.own).orElse(fixed);
            whole.resembles(branch.own, branch.constant != null, Weight.NEED, why);
        }
        whole.origins.forEach(other -> whole.origins.get(0).follow(other, why));
        whole.origins.forEach(other -> other.follow(whole.origins.get(0), why));
        return new Value(fixed, whole.origins, null, null);
    }

    DataType type() {
        DataType type = own;
        for (TypeGuess origin : origins) {
            type = Coercions.common(type, origin.type()).orElse(type);
        }
        return type;
    }

    void suggest(DataType type, Weight weight, Reason why) {
        origins.forEach(origin -> origin.suggest(type, weight, why));
    }

    void suggestNumber(Weight weight, Reason why) {
        origins.forEach(origin -> origin.suggestNumber(weight, why));
    }

    /** Notes that it is compared with another value, or takes its place. Only a few kinds do not convert from text. */
    void standsBeside(Value other, Reason why) {
        DataType type = other.type();
        Weight weight = Coercions.implicit(DataType.Primitive.STRING, type) ? Weight.HINT : Weight.NEED;
        resembles(type, other.constant != null, weight, why);
    }

    /** Notes that a statement stores another value in this column. */
    void receives(Value stored, Node place) {
        suggest(stored.type(), Weight.WRITE, new Reason("written", place));
        stored.standsBeside(this, new Reason("stored in a column of this type", place));
    }

    /** Notes that a parameter or a variable of a declared type takes it. */
    void convertsTo(DataType type, Reason why) {
        suggest(type, Coercions.implicit(DataType.Primitive.STRING, type) ? Weight.USE : Weight.NEED, why);
    }

    Value element(Reason why) {
        if (type() instanceof DataType.MapType) {
            return mapValue(why);
        }
        suggest(new DataType.ArrayType(VOID), Weight.STRUCTURE, why);
        return part(own instanceof DataType.ArrayType array ? array.element() : VOID, TypeGuess::element);
    }

    Value mapKey(Reason why) {
        suggest(new DataType.MapType(VOID, VOID), Weight.STRUCTURE, why);
        return part(own instanceof DataType.MapType map ? map.key() : VOID, TypeGuess::key);
    }

    Value mapValue(Reason why) {
        suggest(new DataType.MapType(VOID, VOID), Weight.STRUCTURE, why);
        return part(own instanceof DataType.MapType map ? map.value() : VOID, TypeGuess::element);
    }

    Value field(Name name) {
        var why = new Reason("its field " + name + " is read", name);
        if (type() instanceof DataType.ArrayType) {
            return of(new DataType.ArrayType(element(why).field(name).type()));
        }
        suggest(new DataType.StructType(List.of(new DataType.Field(name.value(), VOID))), Weight.STRUCTURE, why);
        List<DataType.Field> known = own instanceof DataType.StructType struct ? struct.fields() : List.of();
        return part(
                known.stream()
                        .filter(member -> member.name().equals(name.value()))
                        .map(DataType.Field::type)
                        .findFirst()
                        .orElse(VOID),
                origin -> origin.field(name.value()));
    }

    /** A struct's field by its position. The name is for a guessed field that has no other. */
    Value member(int position, String name) {
        return part(
                own instanceof DataType.StructType struct
                                && position < struct.fields().size()
                        ? struct.fields().get(position).type()
                        : VOID,
                origin -> origin.member(position, name));
    }

    private Value part(DataType type, UnaryOperator<TypeGuess> part) {
        return sharing(type, origins.stream().map(part));
    }

    /** A literal such as 0 shows that the column is a number, but not that it is whole. */
    private void resembles(DataType type, boolean literal, Weight weight, Reason why) {
        if (literal && type.isInteger()) {
            suggestNumber(weight, why);
        } else {
            suggest(type, weight, why);
        }
    }
}
