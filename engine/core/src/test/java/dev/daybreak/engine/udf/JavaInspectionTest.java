package dev.daybreak.engine.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.function.Argument;
import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.function.ExternalCall;
import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What validation learns of a Java function, with one worker for all cases. */
class JavaInspectionTest {
    private static DeclaredFunctions functions;

    @BeforeAll
    static void writeJars(@TempDir Path project) throws IOException {
        byte[] sound = Files.readAllBytes(SampleJar.in(project));
        Files.write(project.resolve("resources/cut.jar"), Arrays.copyOf(sound, sound.length / 2));
        sound[200] ^= 1;
        Files.write(project.resolve("resources/flipped.jar"), sound);
        Map<String, byte[]> classes = SampleJar.classes();
        // The eighth byte of a class is the version of its format.
        classes.values().forEach(bytes -> bytes[7] = 44 + 80);
        SampleJar.write(project.resolve("resources/future.jar"), classes);
        functions = new DeclaredFunctions(name -> new PythonProject(project).runtimes(), Settings.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            com.acme.Samples$Rank   | acne.jar    | no resource acne.jar in resources/; did you mean acme.jar?
            com.acme.Samples$Rank   | cut.jar     | cut.jar is damaged, or is no jar
            com.acme.Samples$Rank   | flipped.jar | fails its checksum
            com.acme.Samples$Rank   | future.jar  | com.acme.Samples$Rank is built for Java 80
            com.acme.Rank           | acme.jar    | there is no class com.acme.Rank in acme.jar; did you mean com.acme.Samples$Rank?
            com.acme.Samples        | acme.jar    | is no function: it must extend com.aliyun.odps.udf.UDF
            com.acme.Samples$Idle   | acme.jar    | has no evaluate method that is public and not static
            com.acme.Samples$Orphan | acme.jar    | it needs the class com.google.common.base.Joiner
            org.apache.hadoop.hive.ql.udf.UDFJson | acme.jar | is a function of Hive's
            """)
    void whatCannotBeLoadedIsNamed(String className, String jar, String message) {
        assertThatThrownBy(() ->
                        functions.inspect(new UserFunction("f", className, List.of(jar), ""), new DeclaredSchemas()))
                .isInstanceOf(DaybreakException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aClassIsDescribedWithoutRunningIt() {
        assertThat(bind("Explosive").resultType()).isEqualTo(Primitive.BIGINT);
        assertThat(bind("Explosive").deterministic()).isFalse();
        assertThat(bind("Which", Primitive.BOOLEAN).deterministic()).isTrue();
    }

    @Test
    void aCallThatFitsNoOverloadOrSeveralIsRefused() {
        assertThatThrownBy(() -> bind("Which", Primitive.BINARY))
                .hasMessageContainingAll("f cannot take (BINARY)", "(STRING, DECIMAL(38,18), DECIMAL(38,18)...) or");
        assertThatThrownBy(() -> bind("Which", Primitive.VOID)).hasMessageContaining("CAST the arguments");
    }

    private static BoundFunction bind(String sample, DataType... types) {
        ExternalFunction function = functions
                .load(
                        new UserFunction("f", "com.acme.Samples$" + sample, List.of("acme.jar"), ""),
                        new DeclaredSchemas())
                .orElseThrow();
        List<Argument> arguments =
                Arrays.stream(types).map(type -> Argument.constant(type, null)).toList();
        return new ExternalCall(function, arguments, 0, Mode.PLAIN).bind();
    }
}
