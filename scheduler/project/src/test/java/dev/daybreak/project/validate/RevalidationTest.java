package dev.daybreak.project.validate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.TestProject;
import dev.daybreak.project.memo.MemoFolder;
import dev.daybreak.sql.advice.Advice;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevalidationTest {
    /** A longer search takes {@code -Ddaybreak.seeds=1000}. */
    private static final int SEEDS = Integer.getInteger("daybreak.seeds", 4);

    private static final int EDITS = 40;

    @TempDir
    Path directory;

    private TestProject project;
    private Path cache;
    private Map<String, String> environment = Map.of();

    @BeforeEach
    void chain() {
        cache = directory.resolve("cache");
        project = new TestProject(directory.resolve("chain"))
                .task("a", "CREATE TABLE IF NOT EXISTS a (n BIGINT) PARTITIONED BY (ds STRING);")
                .task("b", "CREATE TABLE IF NOT EXISTS b (n BIGINT);", "INSERT OVERWRITE TABLE b SELECT n FROM a;")
                .task("c", "SELECT n FROM b;");
    }

    @Test
    void afterAnyEditsTheProblemsAreThoseOfAFullValidation() throws IOException {
        int spared = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Path folder = directory.resolve("seed" + seed);
            RandomEdits edits = new RandomEdits(new TestProject(folder), seed);
            for (int step = 0; step < EDITS; step++) {
                Revalidation.Outcome outcome =
                        Revalidation.of(folder, edits.overrides, edits.environment, memos("build"));
                LoadResult loaded = ProjectLoader.load(folder, edits.overrides, edits.environment);

                assertThat(outcome.problems())
                        .as("seed %d, step %d: %s", seed, step, edits)
                        .isEqualTo(Validator.validate(loaded, edits.overrides, Optional.empty()));
                spared += loaded.scripts().size() - outcome.checked().size();
                edits.edit();
            }
        }
        assertThat(spared).as("checks that were remembered").isGreaterThan(SEEDS * EDITS);
    }

    @Test
    void anEditIsFollowedOnlyAsFarAsItReaches() {
        assertThat(validate().checked()).containsOnly("a", "b", "c");
        assertThat(validate().checked()).isEmpty();

        project.task("b", "CREATE TABLE IF NOT EXISTS b (n BIGINT);", "INSERT OVERWRITE TABLE b SELECT n + 1 FROM a;");
        assertThat(validate().checked()).containsOnly("b");

        project.task("a", "CREATE TABLE IF NOT EXISTS a (m BIGINT) PARTITIONED BY (ds STRING);");
        Revalidation.Outcome outcome = validate();
        assertThat(outcome.checked()).containsOnly("a", "b");
        assertThat(outcome.problems()).extracting(Problem::code).contains(ErrorCode.UNKNOWN_COLUMN);
    }

    @Test
    void aTableThatOnlyResolvingRevealsIsStillKnown() {
        validate();

        project.task("d", "SHOW PARTITIONS b;");

        assertThat(validate().problems())
                .anyMatch(problem -> problem.path().equals("tasks/d.sql") && problem.isError());
    }

    @Test
    void anEditReachesThroughADefinitionUnderDdl() {
        project.file("ddl/copy.sql", "CREATE TABLE copy AS SELECT * FROM b;").task("d", "SELECT n FROM copy;");
        assertThat(validate().problems()).noneMatch(Problem::isError);

        project.task("b", "CREATE TABLE IF NOT EXISTS b (m BIGINT);");

        assertThat(validate().problems())
                .anyMatch(problem -> problem.path().equals("tasks/d.sql") && problem.isError());
    }

    @Test
    void adviceFollowsWhatOtherTasksRead() {
        project.task(
                "d",
                "DROP TABLE IF EXISTS d;",
                "CREATE TABLE d AS SELECT 1 AS n, 2 AS m;",
                "INSERT OVERWRITE TABLE b SELECT n FROM d;");
        assertThat(validate().problems()).extracting(Problem::code).contains(Advice.TEMP_TABLE_NOT_DATED);

        project.task("e", "SELECT n FROM d;");

        assertThat(validate().problems()).extracting(Problem::code).doesNotContain(Advice.TEMP_TABLE_NOT_DATED);
    }

    @Test
    void anEditIsNoticedThoughTheFileKeepsItsSizeAndTime() throws IOException {
        Path file = project.directory().resolve("tasks/c.sql");
        FileTime time = Files.getLastModifiedTime(file);
        validate();

        project.task("c", "SELECT m FROM b;");
        Files.setLastModifiedTime(file, time);

        assertThat(validate().problems()).extracting(Problem::code).contains(ErrorCode.UNKNOWN_COLUMN);
    }

    @Test
    void whatRestsOnAUsersFunctionIsCheckedEveryTime() {
        project.file("ddl/f.sql", "CREATE FUNCTION f AS 'com.example.F' USING 'f.jar';")
                .task("d", "CREATE TABLE d AS SELECT f(n) AS n FROM b;")
                .task("e", "SELECT n FROM d;");
        validate();

        assertThat(validate().checked()).containsOnly("d", "e");
    }

    @Test
    void aFileThatIsDamagedOrFromAnotherBuildIsNotUsed() throws IOException {
        Revalidation.Outcome first = validate();
        byte[] whole = Files.readAllBytes(onlyFile());
        byte[] flipped = whole.clone();
        flipped[whole.length - 9] ^= 1;

        for (byte[] damaged :
                List.of(flipped, Arrays.copyOf(whole, whole.length / 2), new byte[0], new byte[] {-1, -1, -1})) {
            Files.write(onlyFile(), damaged);
            Revalidation.Outcome outcome = validate();
            assertThat(outcome.checked()).isEqualTo(first.checked());
            assertThat(outcome.problems()).isNotEmpty().isEqualTo(first.problems());
        }
        assertThat(Revalidation.of(project.directory(), Map.of(), Map.of(), memos("other"))
                        .checked())
                .isEqualTo(first.checked());
    }

    @Test
    void aFolderThatCannotBeWrittenOnlyCostsTime() throws IOException {
        Files.writeString(cache, "a file is in the way");
        List<Problem> first = validate().problems();

        Revalidation.Outcome second = validate();

        assertThat(second.checked()).hasSize(3);
        assertThat(second.problems()).isNotEmpty().isEqualTo(first);
    }

    @Test
    void runsAtTheSameTimeAgree() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(run -> validate().problems())
                        .distinct())
                .hasSize(1);
        assertThat(validate().checked()).isEmpty();
    }

    @Test
    void onlyTheLatestProjectsAreKept() throws IOException {
        for (int other = 0; other < 20; other++) {
            project = new TestProject(directory.resolve("other" + other)).task("a", "SELECT 1;");
            validate();
        }

        assertThat(MoreFiles.listFiles(cache)).hasSize(16);
        assertThat(validate().checked()).isEmpty();
    }

    @Test
    void aSecretIsNotWrittenDownAndWhatBuildsOnItIsStillRight() throws IOException {
        environment = Map.of("TOKEN", "Hunter2Hunter2");
        project.config("params: {token: '${env:TOKEN}'}")
                .task("d", "CREATE TABLE d AS SELECT * FROM t_${token};")
                .task("e", "SELECT m FROM d;");
        assertThat(validate().problems().toString()).contains("hunter2hunter2").doesNotContain("UNKNOWN_COLUMN");
        assertThat(Files.readString(onlyFile(), StandardCharsets.ISO_8859_1))
                .contains("tasks/e.sql")
                .doesNotContainIgnoringCase("hunter2");

        project.task("t", "CREATE TABLE t_${token} (n BIGINT);");

        assertThat(validate().problems()).extracting(Problem::code).contains(ErrorCode.UNKNOWN_COLUMN);
    }

    @Test
    void aFullConfigurationGivesTheSameKeyEachTime() {
        project.config("""
                params: {a: 1, b: 2}
                ignore: [old/**]
                alerts: {to: [ops@example.com], smtp: {host: 127.0.0.1, from: etl@example.com}}
                tasks: {a: {retries: 1}}
                connections: {shop: {url: 'jdbc:postgresql://127.0.0.1/shop', user: etl, password: secret-word}}
                stores: {lake: {url: 's3://lake/in', region: eu-west-1, key: key-word, secret: secret-word}}
                baselines: [{name: morning, tasks: [c], by: '08:00'}]
                """);
        assertThat(validate().problems()).noneMatch(Problem::isError);

        assertThat(validate().checked()).isEmpty();
    }

    private Revalidation.Outcome validate() {
        return Revalidation.of(project.directory(), Map.of(), environment, memos("build"));
    }

    private Optional<MemoFolder> memos(String build) {
        return Optional.of(new MemoFolder(cache, build));
    }

    private Path onlyFile() throws IOException {
        return Iterables.getOnlyElement(MoreFiles.listFiles(cache));
    }
}
