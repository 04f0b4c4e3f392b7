package dev.daybreak.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.app.cli.Console;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user in a project's folder: writes files, and types commands that run in this JVM. */
public record Cli(Path directory, Clock clock) {
    /** Tests run in their module's folder. */
    public static final Path REPOSITORY = Path.of("../..").toAbsolutePath().normalize();

    private static final ObjectMapper JSON = new ObjectMapper();

    public record Result(int exit, String out, String err) {
        public Result succeeded() {
            return exited(0);
        }

        public Result exited(int expected) {
            assertThat(exit)
                    .as("the exit code, after printing:%n%s%s", out, err)
                    .isEqualTo(expected);
            return this;
        }

        public JsonNode json() {
            try {
                return JSON.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                        .readTree(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public Cli(Path directory) {
        this(directory, Clock.systemUTC());
    }

    public Cli write(String path, String text) {
        try {
            Files.createDirectories(directory.resolve(path).getParent());
            Files.writeString(directory.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(directory.resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds lines to {@code daybreak.yml}. */
    public Cli configure(String yaml) {
        String present = Files.exists(directory.resolve("daybreak.yml")) ? read("daybreak.yml") : "";
        return write("daybreak.yml", present + yaml + "\n");
    }

    /** Keeps the state in the tests' shared PostgreSQL, which saves starting one for each command. */
    public Cli withSharedState() {
        return withState(TestDatabases.freshAddress());
    }

    public Cli withState(StateAddress state) {
        return configure("state: {url: '%s', user: '%s', password: '%s'}"
                .formatted(state.url(), state.user(), state.password()));
    }

    public Cli withExample(String name) {
        Path example = REPOSITORY.resolve("examples").resolve(name);
        try (Stream<Path> files = Files.walk(example)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(example.resolve(".daybreak"))) {
                    Path copy = directory.resolve(example.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies a folder, which may lie in an archive. */
    public static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    public Result run(String... args) {
        return pipe("", args);
    }

    public Result pipe(String input, String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        var console = new Console(
                new ByteArrayInputStream(input.getBytes(UTF_8)), new PrintWriter(out), new PrintWriter(err), false);
        int exit = new Daybreak(directory, console, clock).execute(args);
        return new Result(exit, out.toString(), err.toString());
    }

    /** A query's rows, each as its values with a space between them. */
    public List<String> rows(String query, String... options) {
        String[] args = Stream.concat(Stream.of("sql", "--format", "json", query), Stream.of(options))
                .toArray(String[]::new);
        return run(args)
                .succeeded()
                .json()
                .get("rows")
                .valueStream()
                .map(row -> row.valueStream().map(Cli::text).collect(Collectors.joining(" ")))
                .toList();
    }

    private static String text(JsonNode value) {
        return value.isNumber() ? value.decimalValue().toPlainString() : value.asText();
    }
}
