package dev.daybreak.sql.function;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Binds a call of a user's function. Every such call is one of {@link #CALLBACK}, which takes a handle and the
 * arguments as JSON, and gives the result as text: so one callback serves all signatures.
 *
 * @param columnsNamed how many columns the call of a table function names
 */
public record ExternalCall(ExternalFunction function, List<Argument> arguments, int columnsNamed, Mode mode) {

    public static final String CALLBACK = "daybreak_external";

    private static final String ARGUMENTS = "a";

    /** @throws BindException if the function does not take these arguments */
    public BoundFunction bind() {
        List<DataType> parameters = parameters();
        String handle = function.handle(parameters, result());
        String row = IntStream.range(0, parameters.size())
                .mapToObj(i -> cast("{" + ARGUMENTS + "." + i + "}", travellingAs(parameters.get(i))))
                .collect(joining(", ", "json_array(", ")"));
        FunctionKind kind = function.signature().kind();
        BoundFunction call =
                callback(handle, parameters, kind == FunctionKind.AGGREGATE ? "to_json(@list(" + row + "))" : row);
        // In place of a row, a number says that the input has ended.
        return function.closes()
                ? call.closedBy(callback(handle, List.of(Primitive.BIGINT), "{" + ARGUMENTS + "}"))
                : call;
    }

    /** The type in which a value is put into JSON. What JSON would round or garble goes as text. */
    public static DataType travellingAs(DataType type) {
        if (type instanceof DataType.ArrayType array) {
            return new DataType.ArrayType(travellingAs(array.element()));
        }
        if (type instanceof DataType.MapType map) {
            return new DataType.MapType(travellingAs(map.key()), travellingAs(map.value()));
        }
        if (type instanceof DataType.StructType struct) {
            return new DataType.StructType(struct.fields().stream()
                    .map(field -> new DataType.Field(field.name(), travellingAs(field.type())))
                    .toList());
        }
        return type.isInteger() || type.isFloating() || type == Primitive.BOOLEAN ? type : Primitive.STRING;
    }

    private BoundFunction callback(String handle, List<DataType> parameters, String input) {
        DataType result = result();
        String text = CALLBACK + "(" + Form.quoted(handle) + ", coalesce(CAST(" + input + " AS VARCHAR), '[]'))";
        String value = result.isComplex() ? cast("CAST(" + text + " AS JSON)", travellingAs(result)) : text;
        List<Call.Operand> operands = parameters.stream()
                .map(type -> new Call.Operand(ARGUMENTS, type, null, List.of(), true))
                .toList();
        return new BoundFunction(
                FunctionDefinition.external(function.signature().kind()),
                new Call(function.name(), List.of(ARGUMENTS), operands, result, mode),
                Form.duckDbOnly(cast(value, result)));
    }

    private List<DataType> parameters() {
        ExternalSignature signature = function.signature();
        List<DataType> given = arguments.stream().map(this::typeOf).toList();
        int declared = signature.parameters().size();
        if (given.size() < declared || (given.size() > declared && !signature.moreParameters())) {
            throw refusal(ErrorCode.INVALID_ARGUMENT, given);
        }
        if (!IntStream.range(0, declared)
                .allMatch(i ->
                        Coercions.implicit(given.get(i), signature.parameters().get(i)))) {
            throw refusal(ErrorCode.TYPE_MISMATCH, given);
        }
        List<DataType> parameters = new ArrayList<>(signature.parameters());
        parameters.addAll(given.subList(declared, given.size()));
        return parameters;
    }

    private DataType result() {
        ExternalSignature signature = function.signature();
        List<DataType> declared = signature.results();
        if (signature.kind() != FunctionKind.TABLE) {
            return declared.get(0);
        }
        int width = signature.moreResults() ? Math.max(columnsNamed, Math.max(1, declared.size())) : declared.size();
        return new DataType.ArrayType(new DataType.StructType(IntStream.range(0, width)
                .mapToObj(i -> new DataType.Field("col" + i, i < declared.size() ? declared.get(i) : Primitive.STRING))
                .toList()));
    }

    private DataType typeOf(Argument argument) {
        if (argument instanceof Argument.Value value) {
            return value.type();
        }
        throw new BindException(ErrorCode.INVALID_ARGUMENT, function.name() + " cannot take a lambda");
    }

    private BindException refusal(ErrorCode code, List<DataType> given) {
        ExternalSignature signature = function.signature();
        return new BindException(
                code,
                "%s cannot take (%s); it takes (%s%s)"
                        .formatted(
                                function.name(),
                                list(given),
                                list(signature.parameters()),
                                signature.moreParameters() ? ", ..." : ""));
    }

    private static String list(List<DataType> types) {
        return types.stream().map(DataType::toString).collect(joining(", "));
    }

    private static String cast(String sql, DataType type) {
        return "CAST(" + sql + " AS " + Dialect.DUCKDB.typeName(type) + ")";
    }
}
