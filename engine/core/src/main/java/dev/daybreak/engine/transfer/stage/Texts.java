package dev.daybreak.engine.transfer.stage;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.Optional;

/** The SQL that writes values as text, such that a load with the same spellings reads them back. */
public final class Texts {
    private Texts() {}

    public static String of(String value, DataType type, Spellings spellings) {
        if (type == Primitive.BINARY) {
            return "to_base64(" + value + ")";
        }
        String text = "CAST(" + (type.isComplex() ? "to_json(" + value + ")" : value) + " AS VARCHAR)";
        if (type.isTemporal()) {
            Optional<String> format = type == Primitive.DATE
                    ? spellings.dateFormat()
                    : spellings.timeFormat().or(() -> spellings.dateFormat().map(day -> day + " %H:%M:%S"));
            return format.map(named -> "strftime(" + value + ", " + DUCKDB.string(named) + ")")
                    .orElse(text);
        }
        return type.isNumeric() && !spellings.mark().equals(".")
                ? "replace(" + text + ", '.', " + DUCKDB.string(spellings.mark()) + ")"
                : text;
    }
}
