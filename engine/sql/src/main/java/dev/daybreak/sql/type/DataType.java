package dev.daybreak.sql.type;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A MaxCompute type. {@code toString()} spells it as DDL does. */
public sealed interface DataType extends Serializable {

    /** The types without parameters. */
    enum Primitive implements DataType {
        /** The type of a bare {@code NULL}, which converts to any other. */
        VOID,
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        FLOAT,
        DOUBLE,
        STRING,
        BINARY,
        DATE,
        DATETIME,
        TIMESTAMP,
        /** Held as its text, without needless spaces. */
        JSON
    }

    record Decimal(int precision, int scale) implements DataType {
        public static final int MAX_PRECISION = 38;

        /** What a bare {@code DECIMAL} means outside Hive mode. The parser gives this very object for it. */
        public static final Decimal DEFAULT = new Decimal(MAX_PRECISION, 18);

        /** For a type that a script spells: whether it is the bare word, and not {@code DECIMAL(38,18)}. */
        @SuppressWarnings("ReferenceEquality")
        public boolean isBare() {
            return this == DEFAULT;
        }

        @Override
        public String toString() {
            return "DECIMAL(" + precision + "," + scale + ")";
        }
    }

    record Varchar(int length) implements DataType {
        @Override
        public String toString() {
            return "VARCHAR(" + length + ")";
        }
    }

    record Char(int length) implements DataType {
        @Override
        public String toString() {
            return "CHAR(" + length + ")";
        }
    }

    record ArrayType(DataType element) implements DataType {
        @Override
        public String toString() {
            return "ARRAY<" + element + ">";
        }
    }

    record MapType(DataType key, DataType value) implements DataType {
        @Override
        public String toString() {
            return "MAP<" + key + "," + value + ">";
        }
    }

    record StructType(List<Field> fields) implements DataType {
        public StructType {
            fields = List.copyOf(fields);
        }

        @Override
        public String toString() {
            return fields.stream()
                    .map(field -> field.name() + ":" + field.type())
                    .collect(joining(",", "STRUCT<", ">"));
        }
    }

    /** A member of a struct; its name is in lower case. */
    record Field(String name, DataType type) implements Serializable {}

    /** This type with each simple type in it changed, at any depth. */
    default DataType mapParts(UnaryOperator<DataType> change) {
        if (this instanceof ArrayType array) {
            return new ArrayType(array.element().mapParts(change));
        }
        if (this instanceof MapType map) {
            return new MapType(map.key().mapParts(change), map.value().mapParts(change));
        }
        if (this instanceof StructType struct) {
            return new StructType(struct.fields().stream()
                    .map(field -> new Field(field.name(), field.type().mapParts(change)))
                    .toList());
        }
        return change.apply(this);
    }

    /** Whether this is, or holds at any depth, a simple type that passes the test. */
    default boolean hasPart(Predicate<DataType> test) {
        return !mapParts(part -> test.test(part) ? Primitive.VOID : part).equals(this);
    }

    default boolean isInteger() {
        return this == Primitive.TINYINT
                || this == Primitive.SMALLINT
                || this == Primitive.INT
                || this == Primitive.BIGINT;
    }

    default boolean isFloating() {
        return this == Primitive.FLOAT || this == Primitive.DOUBLE;
    }

    default boolean isNumeric() {
        return isInteger() || isFloating() || this instanceof Decimal;
    }

    default boolean isText() {
        return this == Primitive.STRING || this instanceof Varchar || this instanceof Char;
    }

    default boolean isTemporal() {
        return this == Primitive.DATE || this == Primitive.DATETIME || this == Primitive.TIMESTAMP;
    }

    default boolean isComplex() {
        return this instanceof ArrayType || this instanceof MapType || this instanceof StructType;
    }
}
