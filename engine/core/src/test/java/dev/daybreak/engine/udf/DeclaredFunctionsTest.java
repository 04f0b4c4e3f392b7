package dev.daybreak.engine.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.function.ExternalSignature;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DeclaredFunctionsTest {

    private final PythonProject project;
    private final DeclaredFunctions functions;

    DeclaredFunctionsTest(@TempDir Path folder) {
        project = new PythonProject(folder);
        functions = new DeclaredFunctions(
                name -> project.runtimes(), Settings.of(Map.of("odps.sql.udf.python.memory", "64")));
        project.write("resources/f.py", """
                from odps.udf import annotate, BaseUDTF
                @annotate('map<string, bigint>, * -> double, *')
                class Open(BaseUDTF): pass
                @annotate('strng->bigint')
                class Mistyped:
                    def evaluate(self): pass
                """);
    }

    @Test
    void readsASignatureWithoutAWarehouse() {
        assertThat(signature("f.Open"))
                .isEqualTo(new ExternalSignature(
                        List.of(new DataType.MapType(Primitive.STRING, Primitive.BIGINT)),
                        Optional.of(ExternalSignature.ANY),
                        List.of(Primitive.DOUBLE),
                        true));
        assertThatThrownBy(() -> signature("f.Mistyped"))
                .hasMessageContaining("the signature 'strng->bigint' of f is wrong");
        assertThatThrownBy(() -> signature("f.open")).hasMessageContaining("no attribute 'open'");
    }

    @Test
    void reportsWheelsThatDoNotFitTheInterpreterOrEachOther() {
        wheel("old.zip", "old", "1.0", "cp27-cp27mu-manylinux1_x86_64", "");
        wheel("foreign.zip", "foreign", "1.0", "py3-none-manylinux2014_s390x", "");
        wheel("future.zip", "future", "1.0", "py3-none-any", "Requires-Python: >=4");
        wheel("base.zip", "Base_Lib", "1.16.6", "py2.py3-none-any", "");
        wheel(
                "needy.zip",
                "needy",
                "2.0",
                "py3-none-any",
                "Requires-Dist: base-lib (>=1.17,<2) ; python_version >= \"3.6\"");
        wheel("content.zip", "content", "2.0", "cp36-abi3-any", """
                Requires-Dist: base.lib~=1.9
                Requires-Dist: base-lib==1.16.*
                Requires-Dist: base-lib>=9; extra == 'fast'
                Requires-Dist: base-lib<1; python_version < '3.5'""");
        List<String> resources =
                List.of("f.py", "old.zip", "foreign.zip", "future.zip", "base.zip", "needy.zip", "content.zip");

        assertThat(functions.inspect(new UserFunction("f", "f.Open", resources, ""), new DeclaredSchemas()))
                .map(Problem::message)
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("old.zip is built for cp27-cp27mu-manylinux1_x86_64, but"),
                        line -> assertThat(line).startsWith("foreign.zip is built for"),
                        line -> assertThat(line).startsWith("future.zip needs Python >=4"),
                        line -> assertThat(line)
                                .isEqualTo("needy.zip needs base-lib>=1.17,<2, but base.zip is version 1.16.6"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anImportThatNeedsMoreMemoryIsReportedAndItsCallsAreLeftToTheRun() {
        project.write("resources/model.py", "import time; MODEL = b'x' * (100 << 20); time.sleep(600)");
        UserFunction function = new UserFunction("score", "model.Score", List.of("model.py"), "");

        assertThat(functions.load(function, new DeclaredSchemas())).isEmpty();
        assertThatThrownBy(() -> functions.inspect(function, new DeclaredSchemas()))
                .hasMessageContaining("score was ended: it took over 64 MB");
    }

    private ExternalSignature signature(String className) {
        return functions
                .load(new UserFunction("f", className, List.of("f.py"), ""), new DeclaredSchemas())
                .orElseThrow()
                .signatures(List.of())
                .get(0);
    }

    private void wheel(String file, String name, String version, String tag, String more) {
        String folder = name + "-" + version + ".dist-info/";
        project.zip(
                "resources/" + file,
                Map.of(
                        folder + "WHEEL",
                        "Tag: " + tag + "\n",
                        folder + "METADATA",
                        "Name: " + name + "\nVersion: " + version + "\n" + more + "\n"));
    }
}
