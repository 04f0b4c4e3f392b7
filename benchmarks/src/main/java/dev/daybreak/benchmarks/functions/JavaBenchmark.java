package dev.daybreak.benchmarks.functions;

import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.io.Writable;
import com.aliyun.odps.udf.Aggregator;
import com.aliyun.odps.udf.UDF;
import com.aliyun.odps.udf.UDFException;
import com.aliyun.odps.udf.UDTF;
import com.aliyun.odps.udf.annotation.Resolve;
import com.google.common.io.Resources;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Measures the cost of calling users' Java functions, with the tasks of {@link TrivialFunctions}. */
public final class JavaBenchmark implements Benchmark {

    public static final class Next extends UDF {
        public Long evaluate(Long n) {
            return n + 1;
        }
    }

    @Resolve("bigint->bigint")
    public static final class Echo extends UDTF {
        @Override
        public void process(Object[] row) throws UDFException {
            forward(row[0]);
        }
    }

    @Resolve("bigint->bigint")
    public static final class Total extends Aggregator {
        @Override
        public Writable newBuffer() {
            return new LongWritable();
        }

        @Override
        public void iterate(Writable buffer, Writable[] row) {
            merge(buffer, row[0]);
        }

        @Override
        public void merge(Writable buffer, Writable partial) {
            LongWritable total = (LongWritable) buffer;
            total.set(total.get() + ((LongWritable) partial).get());
        }

        @Override
        public Writable terminate(Writable buffer) {
            return buffer;
        }
    }

    @Override
    public String name() {
        return "java";
    }

    @Override
    public String description() {
        return TrivialFunctions.DESCRIPTION;
    }

    @Override
    public void run(Bench bench) throws Exception {
        try (var jar = new ZipOutputStream(Files.newOutputStream(bench.write("resources/trivial.jar", "")))) {
            for (Class<?> type : JavaBenchmark.class.getDeclaredClasses()) {
                String file = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new ZipEntry(file));
                Resources.copy(Resources.getResource(file), jar);
            }
        }
        TrivialFunctions.measure(bench, JavaBenchmark.class.getName() + "$", "trivial.jar");
    }
}
