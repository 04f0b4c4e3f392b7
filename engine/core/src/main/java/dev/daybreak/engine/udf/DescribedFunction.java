package dev.daybreak.engine.udf;

import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.ExternalSignature;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.type.DataType;
import java.util.List;

/**
 * A user's function with the kind and the signatures that a worker process reported after loading its code. That is
 * enough to check the types of a call.
 */
abstract class DescribedFunction implements ExternalFunction {
    private final String name;
    private final Worker.Description description;
    private final Signatures reader;
    private final List<ExternalSignature> overloads;

    DescribedFunction(String name, Language language, Worker.Description description) {
        this.name = name;
        this.description = description;
        reader = new Signatures(name, description.kind(), language);
        overloads = description.signatures().stream().map(reader::read).toList();
    }

    /** Asks the function's own code for the signature of a call. */
    abstract String resolve(List<DataType> arguments);

    @Override
    public String name() {
        return name;
    }

    @Override
    public FunctionKind kind() {
        return description.kind();
    }

    @Override
    public List<ExternalSignature> signatures(List<DataType> arguments) {
        return overloads.isEmpty() ? List.of(reader.read(resolve(arguments))) : overloads;
    }

    @Override
    public boolean closes() {
        return description.closes();
    }

    @Override
    public boolean deterministic() {
        return description.deterministic();
    }
}
