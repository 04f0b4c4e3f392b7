package dev.daybreak.benchmarks.tpch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.app.cli.Console;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.benchmarks.harness.Bench;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;

/**
 * A copy of {@code examples/tpch} whose tables hold the rows of TPC-H's own generator. The option {@code scale} is the
 * scale factor, and {@code keep} names a folder in which the loaded project is kept for the next run.
 */
public record TpchProject(Bench bench, Path directory) {
    public static final String BIZDATE = "20221001";

    /** With {@code customer}, {@code orders} and {@code lineitem}, as far as query 3 reads them. */
    public static TpchProject forQuery3(Bench bench) throws IOException, SQLException {
        return loaded(bench, true);
    }

    static TpchProject withAllTables(Bench bench) throws IOException, SQLException {
        return loaded(bench, false);
    }

    private static TpchProject loaded(Bench bench, boolean query3Only) throws IOException, SQLException {
        Path directory = bench.scratch().resolve(bench.options().getOrDefault("keep", "tpch"));
        TpchProject project = new TpchProject(bench, directory);
        if (Files.notExists(directory)) {
            project.load(new TpchData(TpchData.scale(bench), query3Only));
        }
        return project;
    }

    private void load(TpchData data) throws IOException, SQLException {
        data.generate();
        bench.copyExample("tpch", directory);
        write(
                "daybreak.yml",
                Files.readString(directory.resolve("daybreak.yml")) + "allowed_folders: ['" + data.folder() + "']\n");
        List<String> command = new ArrayList<>(List.of("run", "--bizdate", BIZDATE));
        for (TpchTable<?> table : data.tables()) {
            write("tasks/data/" + table.getTableName() + ".sql", data.loadScript(table));
            command.add(table.getTableName());
        }
        bench.daybreak(directory, command.toArray(String[]::new));
    }

    public void write(String path, String text) throws IOException {
        bench.write(directory.resolve(path).toString(), text);
    }

    Invocation invocation() {
        PrintWriter silence = new PrintWriter(Writer.nullWriter(), false);
        return new Invocation(
                directory,
                directory,
                new Console(InputStream.nullInputStream(), silence, silence, false),
                Clock.systemUTC());
    }

    void runUnlessDone(String task) {
        bench.daybreak(directory, "run", task, "--bizdate", BIZDATE, "--resume");
    }

    /** A glob for the files of a table that has been written once. */
    public Path files(String table) {
        return directory.resolve(".daybreak/warehouse/default/" + table + "/data/*.parquet");
    }

    /** The query of one of the example's forms of query 3. */
    public String query(String task) throws IOException {
        String script = Files.readString(directory.resolve("tasks/q3/" + task + ".sql"));
        return script.substring(script.indexOf("SELECT"), script.lastIndexOf(';'));
    }

    /** Runs a task. Returns the milliseconds from its claim to its publication. */
    public double run(String task) throws IOException {
        bench.daybreak(directory, "run", task, "--bizdate", BIZDATE);
        JsonNode instance = new ObjectMapper()
                .readTree(bench.daybreak(directory, "status", task, "--bizdate", BIZDATE, "--format", "json"))
                .at("/instances/0");
        OffsetDateTime start = OffsetDateTime.parse(instance.path("started_at").asText());
        return Duration.between(
                                start,
                                OffsetDateTime.parse(
                                        instance.path("finished_at").asText()))
                        .toNanos()
                / 1e6;
    }
}
