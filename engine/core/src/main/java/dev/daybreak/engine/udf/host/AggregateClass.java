package dev.daybreak.engine.udf.host;

import com.aliyun.odps.io.Writable;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.udf.Aggregator;
import com.aliyun.odps.udf.ExecutionContext;
import com.google.gson.stream.JsonReader;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a user's aggregate function, an {@link Aggregator}. Each input holds all the rows of one group. */
record AggregateClass(Constructor<? extends Aggregator> constructor) implements FunctionClass {

    @Override
    public Description describe() {
        return new Description(
                "AGGREGATE", FunctionClass.annotatedSignatures(constructor.getDeclaringClass()), false, false);
    }

    /** Without {@code @Resolve} it takes anything, and what it gives for no rows shows its type. */
    @Override
    public String resolve(List<TypeInfo> arguments) throws Exception {
        Aggregator function = constructor.newInstance();
        String result = Optional.ofNullable(function.terminate(function.newBuffer()))
                .flatMap(empty -> Types.sqlName(empty.getClass()))
                .orElseThrow(() -> new Refusal("it needs an annotation such as @Resolve(\"double->double\")"));
        return Types.anyFor(arguments) + "->" + result;
    }

    @Override
    public Instance start(Call call, ExecutionContext context, ValueWriter output) throws Exception {
        Aggregator function = constructor.newInstance();
        function.setup(context);
        return new Instance() {
            @Override
            public void apply(JsonReader input) throws Exception {
                Writable total = function.newBuffer();
                input.beginArray();
                if (input.hasNext()) {
                    // On MaxCompute every result passes through merge, so a mistake in it should show here too.
                    function.merge(total, iterate(function, input, call.arguments()));
                }
                input.endArray();
                output.value(function.terminate(total), call.result());
            }

            @Override
            public void close() throws Exception {
                function.close();
            }
        };
    }

    private static Writable iterate(Aggregator function, JsonReader rows, List<TypeInfo> types) throws Exception {
        Writable partial = function.newBuffer();
        while (rows.hasNext()) {
            @Nullable Object[] row = ValueReader.row(rows, types);
            try {
                function.iterate(partial, Writables.all(row, types));
            } catch (Exception | Error thrown) {
                throw new Failure.OnRow(row, thrown);
            }
        }
        return partial;
    }
}
