package dev.daybreak.benchmarks.functions;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;

/** Measures the cost of calling users' Python functions, with the tasks of {@link TrivialFunctions}. */
public final class PythonBenchmark implements Benchmark {
    private static final String CODE = """
            from odps.udf import annotate, BaseUDAF, BaseUDTF

            @annotate('bigint->bigint')
            class Next(object):
                def evaluate(self, n):
                    return n + 1

            @annotate('bigint->bigint')
            class Echo(BaseUDTF):
                def process(self, n):
                    self.forward(n)

            @annotate('bigint->bigint')
            class Total(BaseUDAF):
                def new_buffer(self):
                    return [0]
                def iterate(self, buffer, n):
                    buffer[0] += n
                def merge(self, buffer, partial):
                    buffer[0] += partial[0]
                def terminate(self, buffer):
                    return buffer[0]
            """;

    @Override
    public String name() {
        return "python";
    }

    @Override
    public String description() {
        return TrivialFunctions.DESCRIPTION;
    }

    @Override
    public void run(Bench bench) throws Exception {
        bench.write("resources/trivial.py", CODE);
        TrivialFunctions.measure(bench, "trivial.", "trivial.py");
    }
}
