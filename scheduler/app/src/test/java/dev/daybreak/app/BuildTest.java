package dev.daybreak.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A whole build lints and tests only the modules that verification/ names, and would pass over any other in silence. */
class BuildTest {
    private static final Path ROOT = Path.of("../..");

    static List<String> modules() throws IOException {
        return all("<module>(.*)</module>", ROOT.resolve("pom.xml"));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleIsLintedAndTested(String module) throws IOException {
        List<String> linted = all("<root>\\$\\{repository}/(.*)</root>", ROOT.resolve("verification/lint/pom.xml"));
        List<String> tested =
                all("<artifactId>(.*)</artifactId>\\s*<type>test-jar</type>", ROOT.resolve("verification/pom.xml"));

        for (String sources : List.of(module + "/src/main/java", module + "/src/test/java")) {
            assertThat(linted.contains(sources)).as(sources).isEqualTo(Files.isDirectory(ROOT.resolve(sources)));
        }
        // The tests of the release need the archive, and run in their own module.
        boolean hasTests = Files.isDirectory(ROOT.resolve(module + "/src/test/java")) && !module.equals("release");
        String artifact = all("</parent>\\s*<artifactId>(.*)</artifactId>", ROOT.resolve(module + "/pom.xml"))
                .get(0);
        assertThat(tested.contains(artifact)).as(artifact).isEqualTo(hasTests);
    }

    private static List<String> all(String pattern, Path pom) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(pom))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
