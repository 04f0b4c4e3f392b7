package dev.daybreak.scheduler.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.util.PSQLState;

/** Brings a database up to this version's schema. Flyway takes half a second to load, so it runs only when needed. */
final class Migrations {
    private static final String LOCATION = "db/migration";
    private static final Pattern SCRIPT = Pattern.compile(".*" + LOCATION + "/V(\\d+)__.*\\.sql");

    /** A lease alone proves nothing, since it outlasts a process that was killed, and is copied into backups. */
    private static final String LIVE_PROCESSES = """
            SELECT pid || '@' || host FROM node
            WHERE lease_until > now() AND session_pid IN (
                SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid())""";

    private Migrations() {}

    /** @param lastVersion later migrations are left pending */
    static void apply(DataSource database, int lastVersion) throws SQLException {
        Set<String> applied = appliedVersions(database);
        Set<String> known = knownVersions();
        if (!known.containsAll(applied)) {
            applied.removeAll(known);
            throw new StateUnavailableException(
                    "the state was written by a newer version of Daybreak (it has migration "
                            + String.join(", ", applied) + "); upgrade Daybreak to use it");
        }
        known.removeIf(version -> Integer.parseInt(version) > lastVersion);
        if (!applied.containsAll(known)) {
            // An empty schema has no processes, and a table of somebody else's may be called node.
            if (!applied.isEmpty()) {
                refuseBesideAnOlderVersion(database, known);
            }
            migrate(database, Collections.max(known, Comparator.comparingInt(Integer::parseInt)));
        }
    }

    /** A process checks the schema only when it starts, so one that is running would go on by its old rules. */
    private static void refuseBesideAnOlderVersion(DataSource database, Set<String> known) throws SQLException {
        Set<String> running = texts(database, LIVE_PROCESSES);
        // If the state has been migrated meanwhile, those processes are of this version.
        if (!running.isEmpty() && !appliedVersions(database).containsAll(known)) {
            throw new StateUnavailableException("the state must be upgraded, but an older version of Daybreak is using"
                    + " it; first stop process " + String.join(", ", running));
        }
    }

    private static void migrate(DataSource database, String target) {
        try {
            Flyway.configure()
                    .dataSource(database)
                    .locations("classpath:" + LOCATION)
                    .target(target)
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            String reason = String.valueOf(e.getMessage()).replaceAll("[\\s-]{2,}|\n", " ");
            throw new StateUnavailableException(
                    reason.contains("non-empty schema")
                            ? "state.url names a schema that holds other tables; give Daybreak an empty database,"
                                    + " or a schema of its own with ?currentSchema=NAME"
                            : "cannot migrate the state database: " + reason,
                    e);
        }
    }

    private static Set<String> appliedVersions(DataSource database) throws SQLException {
        return texts(database, "SELECT version FROM flyway_schema_history WHERE success AND version IS NOT NULL");
    }

    /** A table that no migration has created yet counts as empty. */
    private static Set<String> texts(DataSource database, String query) throws SQLException {
        Set<String> texts = new TreeSet<>();
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
        } catch (SQLException e) {
            if (!PSQLState.UNDEFINED_TABLE.getState().equals(e.getSQLState())) {
                throw e;
            }
        }
        return texts;
    }

    private static Set<String> knownVersions() {
        try {
            return resourceNames().stream()
                    .map(SCRIPT::matcher)
                    .filter(Matcher::matches)
                    .map(script -> script.group(1))
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> resourceNames() throws IOException {
        URL folder = Objects.requireNonNull(Migrations.class.getResource("/" + LOCATION), LOCATION);
        if (folder.openConnection() instanceof JarURLConnection jar) {
            return jar.getJarFile().stream().map(ZipEntry::getName).toList();
        }
        try (Stream<Path> files = Files.list(Path.of(URI.create(folder.toString())))) {
            return files.map(Path::toString).toList();
        }
    }
}
