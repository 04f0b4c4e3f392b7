package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.TestDatabases;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A project whose declarations a test edits, on 10 October 2022. */
record Declaring(Cli cli, StateAddress state) {
    private static final Pattern REMEDY = Pattern.compile("daybreak sql '(.*;)'");

    static Declaring in(Path directory) {
        StateAddress state = TestDatabases.freshAddress();
        Clock clock = Clock.fixed(Instant.parse("2022-10-10T12:00:00Z"), ZoneOffset.UTC);
        return new Declaring(new Cli(directory, clock).withState(state).configure("timezone: UTC"), state);
    }

    /** A task that declares the table {@code t}, partitioned by day, and writes one row. */
    Declaring writer(String task, String columns, String values) {
        cli.write("tasks/" + task + ".sql", """
                CREATE TABLE IF NOT EXISTS t %s PARTITIONED BY (ds STRING);
                INSERT OVERWRITE TABLE t PARTITION (ds = '${bizdate}') SELECT %s;""".formatted(columns, values));
        return this;
    }

    Cli.Result run(int day) {
        return cli.run("run", "--bizdate", "2022100" + day);
    }

    /** The statements of the command that a message prints, as a shell would pass them on. */
    static String remedyIn(String message) {
        Matcher command = REMEDY.matcher(message);
        assertThat(command.find()).as("a command in %s", message).isTrue();
        return command.group(1).replace("'\\''", "'");
    }

    void runRemedyIn(Cli.Result result) {
        cli.run("sql", remedyIn(result.out() + result.err())).succeeded();
    }

    String definitionOf(String table) {
        return cli.rows("SHOW CREATE TABLE " + table).get(0).replace("`", "");
    }

    /** Leaves the warehouse as 0.1.0 would have, which remembered no declaration. */
    void forgetDeclarations() throws SQLException {
        assertThat(number("""
                        WITH gone AS (DELETE FROM warehouse_object WHERE kind LIKE '%DECLARATION' RETURNING 1)
                        SELECT count(*) FROM gone""")).isPositive();
    }

    long changesLogged() throws SQLException {
        return number("SELECT count(*) FROM warehouse_log");
    }

    private long number(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(state.url(), state.user(), state.password());
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }
}
