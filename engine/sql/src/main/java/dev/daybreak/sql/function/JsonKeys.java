package dev.daybreak.sql.function;

/**
 * Templates that keep the members of JSON objects in the order in which they were written. Spark sorts members by key
 * when it parses. So on Spark each key is first prefixed with its position in the text, between the marks that
 * {@link JsonNumbers} uses, and the prefix is taken off the result.
 */
final class JsonKeys {
    private static final String STRING_OR_REST = "'\"(?:[^\"\\\\]|\\\\.)*+\"(?:\\s*:)?|[^\"]+'";

    private JsonKeys() {}

    /** Valid JSON text with its keys numbered. */
    static String numbered(Dialect dialect, String json) {
        return dialect == Dialect.SPARK ? """
                array_join(list_transform(regexp_extract_all(%s, %s, 0), lambda _t, _i: IF(starts_with(_t, '"') AND ends_with(_t, ':'),
                '"\uFDD1' || lpad(CAST(_i AS STRING), 10, '0') || '\uFDD0' || substr(_t, 2), _t)), '')""".formatted(json, STRING_OR_REST) : json;
    }

    /** A key, or the text of a value, without the numbers. */
    static String restored(Dialect dialect, String text) {
        return dialect == Dialect.SPARK ? "regexp_replace(" + text + ", '\uFDD1\\d{10}\uFDD0', '')" : text;
    }

    /** An object's members as a map. Of a repeated key the last counts. */
    static String members(Dialect dialect, String json) {
        String members = "#jsonMembers(" + json + ")";
        return dialect == Dialect.SPARK
                ? "transform_keys(" + members + ", lambda _k, _v: " + restored(dialect, "_k") + ")"
                : members;
    }
}
