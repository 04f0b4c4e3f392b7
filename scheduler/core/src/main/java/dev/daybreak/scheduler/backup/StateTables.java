package dev.daybreak.scheduler.backup;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/**
 * The rows of every table in the state's schema, as PostgreSQL's COPY text. It asks the database which tables there
 * are, so a new migration needs no change here. The embedded server has no pg_dump.
 */
final class StateTables {
    private static final String MIGRATION_HISTORY = "flyway_schema_history";
    private static final String SEQUENCES = "saved_sequences";

    private final Connection connection;
    private final DSLContext sql;

    StateTables(Connection connection) {
        this.connection = connection;
        this.sql = DSL.using(connection, SQLDialect.POSTGRES);
    }

    /** The migrations that have been applied. Rows fit only a database with the same. */
    record Schema(int version, long checksum) {}

    Schema schema() {
        Record row =
                sql.fetchSingle("SELECT max(version::int), sum(checksum) FROM " + MIGRATION_HISTORY + " WHERE success");
        return new Schema(row.get(0, Integer.class), row.get(1, Long.class));
    }

    /** Shuts out all other use of the state until the transaction ends, and says whether it has never had any. */
    boolean lockIfUnused() {
        sql.execute("LOCK TABLE " + quoted(inOrderOfReference()));
        return texts("SELECT name FROM warehouse_entry UNION ALL SELECT task FROM task_instance LIMIT 1")
                .isEmpty();
    }

    void save(Path folder) throws IOException, SQLException {
        Privacy.createFolder(folder);
        for (String table : inOrderOfReference()) {
            copyOut(DSL.name(table).toString(), file(folder, table));
        }
        copyOut(
                "(SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema())",
                file(folder, SEQUENCES));
        Disk.sync(folder);
    }

    void restore(Path folder) throws IOException, SQLException {
        List<String> tables = inOrderOfReference();
        sql.execute("TRUNCATE " + quoted(tables));
        for (String table : tables) {
            copyIn(folder, table);
        }
        sql.execute("CREATE TEMPORARY TABLE " + SEQUENCES + " (name text, last_value bigint) ON COMMIT DROP");
        copyIn(folder, SEQUENCES);
        sql.fetch("SELECT setval(quote_ident(name)::regclass, last_value) FROM " + SEQUENCES);
    }

    private void copyOut(String rows, Path file) throws IOException, SQLException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            copying().copyOut("COPY " + rows + " TO STDOUT", out);
        }
        Privacy.inherit(file);
        Disk.sync(file);
    }

    private void copyIn(Path folder, String table) throws IOException, SQLException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file(folder, table)))) {
            copying().copyIn("COPY " + DSL.name(table) + " FROM STDIN", in);
        }
    }

    /** Each table after those that its foreign keys refer to. */
    private List<String> inOrderOfReference() {
        return texts("""
                WITH RECURSIVE chain (oid, name, depth) AS (
                    SELECT oid, relname, 0 FROM pg_class
                    WHERE relkind = 'r' AND relnamespace = quote_ident(current_schema())::regnamespace AND relname <> '%s'
                    UNION
                    SELECT child.oid, child.relname, depth + 1 FROM chain
                    JOIN pg_constraint ON contype = 'f' AND confrelid = chain.oid AND conrelid <> chain.oid
                    JOIN pg_class child ON child.oid = conrelid)
                SELECT name FROM chain GROUP BY name ORDER BY max(depth), name""".formatted(MIGRATION_HISTORY));
    }

    private List<String> texts(String query) {
        return sql.fetch(query).getValues(0, String.class);
    }

    private CopyManager copying() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    private static String quoted(List<String> tables) {
        return tables.stream().map(table -> DSL.name(table).toString()).collect(joining(", "));
    }

    private static Path file(Path folder, String table) {
        return folder.resolve(table + ".tsv.gz");
    }
}
