package dev.daybreak.sql.function;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A function as one call uses it, with a signature chosen and all types known, ready to be printed for an engine. Two
 * bound functions that are equal compute the same result from the same arguments.
 */
public final class BoundFunction {
    /** The length of a line of text, which is the unit of {@link #growth}. */
    public static final double CHARACTERS_IN_A_LINE = 100;

    private final FunctionDefinition definition;
    private final Call call;
    private final Form form;
    private final List<DataType> parameterTypes;
    private final Optional<Supplier<BoundFunction>> closing;

    BoundFunction(FunctionDefinition definition, Call call, Form form) {
        this(definition, call, form, Optional.empty());
    }

    private BoundFunction(
            FunctionDefinition definition, Call call, Form form, Optional<Supplier<BoundFunction>> closing) {
        this.closing = closing;
        this.definition = definition;
        this.call = call;
        this.form = form;
        this.parameterTypes = call.operands().stream()
                .filter(Call.Operand::given)
                .map(Call.Operand::type)
                .toList();
    }

    /** The function's first name in the catalogue, whichever alias was used. */
    public String name() {
        return definition.name();
    }

    public FunctionKind kind() {
        return definition.kind();
    }

    /** The type to which each argument must be converted; for a lambda, its body. */
    public List<DataType> parameterTypes() {
        return parameterTypes;
    }

    /** The types of the parameters of the lambda at this place among the arguments. */
    public List<DataType> lambdaParameters(int argument) {
        return call.operands().get(argument).lambdaParameters();
    }

    public DataType resultType() {
        return Objects.requireNonNullElse(form.result(), call.result());
    }

    /** False if two calls with the same arguments in one statement may differ. */
    public boolean deterministic() {
        return definition.deterministic();
    }

    /**
     * About how many times larger than its arguments the result can be. It is infinite if nothing in the script bounds
     * the memory or the time that one call takes.
     */
    public double growth() {
        return JavaFunction.calledBy(Template.parse(form.duckDb())).allMatch(JavaFunction::isProportional)
                ? definition.growthOf(call)
                : Sizes.UNBOUNDED;
    }

    /** Whether some arguments would fail the statement, as a divisor of zero does. An overflow does not count. */
    public boolean mayFail() {
        return Fragments.mayFail(Template.parse(form.duckDb()), call.mode());
    }

    /** Whether it is an aggregate whose result grows with the number of its rows. */
    public boolean collects() {
        return definition.collects();
    }

    /**
     * For a table function that may give more rows when its input ends: the call for those, of any one BIGINT. Whoever
     * asks for it must put it into the query.
     */
    public Optional<BoundFunction> closing() {
        return closing.map(Supplier::get);
    }

    BoundFunction closedBy(Supplier<BoundFunction> last) {
        return new BoundFunction(definition, call, form, Optional.of(last));
    }

    public String render(Dialect dialect, List<Printed> arguments) {
        return render(dialect, arguments, AggregateClauses.NONE);
    }

    /**
     * The call in an engine's SQL. Neither it nor the arguments may need parentheses around them.
     *
     * @throws BindException if the dialect has no form for it
     */
    public String render(Dialect dialect, List<Printed> arguments, AggregateClauses clauses) {
        String template = form.in(dialect);
        if (template == null) {
            String types = parameterTypes().stream().map(DataType::toString).collect(joining(", ", "(", ")"));
            throw BindException.notOnSpark(call.function() + types);
        }
        Map<String, List<Printed>> holes =
                new HashMap<>(Map.of("type", List.of(Printed.stable(dialect.typeName(resultType())))));
        Set<String> fixed = new HashSet<>(holes.keySet());
        call.names().forEach(name -> holes.put(name, new ArrayList<>()));
        for (int i = 0; i < call.operands().size(); i++) {
            Call.Operand operand = call.operands().get(i);
            holes.computeIfAbsent(operand.name(), name -> new ArrayList<>())
                    .add(
                            operand.given()
                                    ? arguments.get(i)
                                    : Printed.literal(dialect.literal(operand.constant(), operand.type())));
            if (!operand.lambdaParameters().isEmpty()) {
                fixed.add(operand.name());
            }
        }
        return new Expansion(dialect, call.mode(), clauses, !deterministic())
                .expand(template, holes, fixed)
                .sql();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BoundFunction that
                && name().equals(that.name())
                && form.equals(that.form)
                && parameterTypes().equals(that.parameterTypes());
    }

    @Override
    public int hashCode() {
        return Objects.hash(name(), form, parameterTypes());
    }

    @Override
    public String toString() {
        return name() + parameterTypes();
    }
}
