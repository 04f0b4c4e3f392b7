package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.table;

import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.ArrayType;
import dev.daybreak.sql.type.DataType.Field;
import dev.daybreak.sql.type.DataType.Primitive;
import dev.daybreak.sql.type.DataType.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions that give rows, in a select list or a LATERAL VIEW. Each form computes an array of structs. */
final class TableFunctions {
    static final List<FunctionDefinition> ROWS = List.of(
            table("explode", "A row for each element (`col`), or each entry (`key`, `value`).")
                    .form(
                            "ARRAY<T> array -> STRUCT",
                            call -> each("{array}", List.of(new Field("col", element(call))), List.of("_e")))
                    .form("MAP<K, V> map -> STRUCT", MapFunctions::entries)
                    .example("sum(x) FROM (SELECT explode(array(1, 2, 4)) AS x) t", "7"),
            table("posexplode", "A row for each element, with its subscript (`pos`, `val`).")
                    .form("ARRAY<T> array -> STRUCT", TableFunctions::numbered)
                    .example("max(p) FROM (SELECT posexplode(array('a', 'b')) AS (p, v)) t", "1"),
            table("inline", "A row for each struct.")
                    .form("ARRAY<STRUCT> structs -> STRUCT", TableFunctions::inline)
                    .example("b FROM (SELECT inline(array(struct(1, 'x'))) AS (a, b)) t", "x"),
            table("stack", "The values, laid out in n rows.")
                    .form("const BIGINT n, ANY value, ANY others... -> STRUCT", TableFunctions::stack)
                    .example("sum(y) FROM (SELECT stack(2, 1, 2, 3, 4) AS (x, y)) t", "6"),
            table(
                            "trans_array",
                            "Repeats the first n columns beside the separated items of the others, position by position.")
                    .form(
                            "const BIGINT n, const STRING separator, ANY columns... -> STRUCT",
                            TableFunctions::transArray)
                    .example("max(v) FROM (SELECT trans_array(1, ',', 'k', 'a,b') AS (k, v)) t", "b"),
            table(
                            "trans_cols",
                            "A row for each column after the first n: its number from 1, those n columns, and its value.")
                    .form("const BIGINT n, ANY columns... -> STRUCT", TableFunctions::transCols)
                    .example("v FROM (SELECT trans_cols(1, 'k', 'a', 'b') AS (i, k, v)) t WHERE i = 2", "b"),
            table("json_tuple", "One row of the values at several JSON paths, written without `$.`.")
                    .form(
                            "STRING json, STRING key, STRING keys... -> STRUCT",
                            call -> tuple(call, JsonPath::memberText))
                    .example("y FROM (SELECT json_tuple('{\"a\":1,\"b\":{\"c\":2}}', 'a', 'b.c') AS (x, y)) t", "2"),
            table(
                            "json_explode",
                            "A row for each member of a JSON object (`key`, `value`), or each element of an array, with no key.")
                    .form(
                            "JSON json -> STRUCT",
                            call -> Form.duckDbOnly("""
                            coalesce(
                            list_transform(#jsonElements(#json({json})), lambda _e: struct_pack(key := CAST(NULL AS STRING), value := CAST(_e AS STRING))),
                            list_transform(#entries(#jsonMembers(#json({json}))), lambda _m:
                            struct_pack(key := #first(_m), value := coalesce(CAST(#second(_m) AS STRING), 'null'))))""")
                                    .returning(rowsOf(List.of(
                                            new Field("key", Primitive.STRING), new Field("value", Primitive.JSON)))))
                    .example(
                            "v FROM (SELECT json_explode(JSON '{\"a\":1,\"b\":[2]}') AS (k, v)) t WHERE k = 'b'",
                            "[2]"),
            table("keyvalue_tuple", "One row of the values of several keys, as for `keyvalue`.")
                    .form(
                            "STRING text, STRING between, STRING within, STRING key, STRING keys... -> STRUCT",
                            call -> tuple(
                                    call,
                                    (operand, hole) -> Form.of(
                                            StringFunctions.pairValue("{text}", "{between}", "{within}", hole))))
                    .example("y FROM (SELECT keyvalue_tuple('a=1&b=2', '&', '=', 'a', 'b') AS (x, y)) t", "2"),
            table(
                            "parse_url_tuple",
                            "One row of several parts of a URL, as for `parse_url`; `QUERY:k` is one parameter.")
                    .form(
                            "STRING url, const STRING key, const STRING keys... -> STRUCT",
                            call -> tuple(
                                    call,
                                    (operand, hole) ->
                                            Form.of(UrlParts.named(call, String.valueOf(operand.constant())))))
                    .example("y FROM (SELECT parse_url_tuple('http://h/p?k=1', 'HOST', 'QUERY:k') AS (x, y)) t", "1"));

    private TableFunctions() {}

    private static DataType element(Call call) {
        return ((ArrayType) call.operands().get(0).type()).element();
    }

    /** A row for each {@code _e} of an array. */
    private static Form each(String array, List<Field> columns, List<String> values) {
        return Form.struct(columns, values)
                .map(row -> "list_transform(" + array + ", lambda _e: " + row + ")")
                .returning(rowsOf(columns));
    }

    private static DataType rowsOf(List<Field> columns) {
        return new ArrayType(new StructType(columns));
    }

    private static Form numbered(Call call) {
        return Form.of(
                        "list_transform({array}, lambda _e, _i: struct_pack(pos := CAST(_i - 1 AS INT), val := _e))",
                        "transform({array}, lambda _e, _i: named_struct('pos', _i, 'val', _e))")
                .returning(rowsOf(List.of(new Field("pos", Primitive.INT), new Field("val", element(call)))));
    }

    private static Form inline(Call call) {
        if (!(element(call) instanceof StructType)) {
            throw call.mismatch("it takes an array of structs");
        }
        return Form.of("{structs}").returning(call.type("structs"));
    }

    private static Form stack(Call call) {
        List<Call.Operand> values = call.operands().subList(1, call.operands().size());
        int rows = call.between("n", 1, values.size());
        if (values.size() % rows != 0) {
            throw call.invalid(values.size() + " values do not fill " + rows + " rows");
        }
        List<String> holes = Stream.concat(Stream.of("{value}"), call.holes("others").stream())
                .toList();
        int width = values.size() / rows;
        List<List<Cell>> table = IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(row * width, (row + 1) * width)
                        .mapToObj(i -> new Cell(holes.get(i), values.get(i).type()))
                        .toList())
                .toList();
        return literalRows(call, table);
    }

    private static Form transCols(Call call) {
        List<Cell> columns = cells(call);
        int keys = call.between("n", 0, columns.size() - 1);
        return literalRows(
                call,
                IntStream.range(keys, columns.size())
                        .mapToObj(i -> Stream.of(
                                        List.of(new Cell(String.valueOf(i - keys + 1), Primitive.BIGINT)),
                                        columns.subList(0, keys),
                                        List.of(columns.get(i)))
                                .flatMap(List::stream)
                                .toList())
                        .toList());
    }

    private static Form transArray(Call call) {
        List<Cell> columns = cells(call);
        int keys = call.between("n", 0, columns.size());
        if (call.text("separator").isEmpty()) {
            throw call.invalid("the separator is empty");
        }
        List<Field> fields = new ArrayList<>();
        List<String> values = new ArrayList<>();
        StringBuilder lengths = new StringBuilder("1, 1");
        for (Cell column : columns) {
            boolean key = fields.size() < keys;
            if (!key && !column.type().isText() && column.type() != Primitive.VOID) {
                throw call.mismatch("the columns after the keys must be strings, not " + column.type());
            }
            String items = "#split(" + column.sql() + ", {separator})";
            fields.add(new Field("col" + fields.size(), key ? column.type() : Primitive.STRING));
            values.add(key ? column.sql() : "#at(" + items + ", _e)");
            lengths.append(key ? "" : ", len(" + items + ")");
        }
        return each("#range(greatest(" + lengths + "))", fields, values);
    }

    private static Form tuple(Call call, BiFunction<Call.Operand, String, Form> value) {
        List<Form> values = new ArrayList<>(List.of(value.apply(call.all("key").get(0), "{key}")));
        for (int i = 0; i < call.all("keys").size(); i++) {
            values.add(value.apply(call.all("keys").get(i), call.holes("keys").get(i)));
        }
        List<Field> fields = IntStream.range(0, values.size())
                .mapToObj(i -> new Field("c" + i, Primitive.STRING))
                .toList();
        return Form.each(dialect -> "list_value("
                        + Form.struct(
                                        fields,
                                        values.stream()
                                                .map(form -> Objects.requireNonNull(form.in(dialect)))
                                                .toList())
                                .in(dialect)
                        + ")")
                .returning(rowsOf(fields));
    }

    private record Cell(String sql, DataType type) {}

    private static List<Cell> cells(Call call) {
        List<String> holes = call.holes("columns");
        return IntStream.range(0, holes.size())
                .mapToObj(i -> new Cell(holes.get(i), call.all("columns").get(i).type()))
                .toList();
    }

    private static Form literalRows(Call call, List<List<Cell>> rows) {
        List<Field> columns = IntStream.range(0, rows.get(0).size())
                .mapToObj(i -> new Field(
                        "col" + i,
                        rows.stream()
                                .map(row -> row.get(i).type())
                                .reduce(
                                        Primitive.VOID,
                                        (a, b) -> Coercions.union(a, b)
                                                .orElseThrow(() ->
                                                        call.mismatch("a column would hold both " + a + " and " + b)))))
                .toList();
        return Form.each(dialect -> rows.stream()
                        .map(row -> Form.struct(
                                        columns, row.stream().map(Cell::sql).toList())
                                .in(dialect))
                        .collect(Collectors.joining(", ", "CAST(list_value(", ") AS {type})")))
                .returning(rowsOf(columns));
    }
}
