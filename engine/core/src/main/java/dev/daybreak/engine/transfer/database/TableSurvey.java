package dev.daybreak.engine.transfer.database;

import com.google.common.base.Strings;
import dev.daybreak.engine.transfer.stage.Description;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Describes a table of another database for someone who wants to load it: the columns that a Daybreak table would need,
 * and the query that fetches its rows.
 *
 * @param query fetches its rows, in that database's dialect
 */
public record TableSurvey(Description description, String query) {
    /** @param parts the table's name after any schema. It is sought as typed, and then in the case of unquoted names */
    public static TableSurvey of(Database database, List<String> parts, Workbench bench) {
        return database.read(bench, dialect -> {
            boolean asTyped = dialect.exists(RemoteTable.quote(dialect, parts));
            return of(dialect, RemoteTable.open(dialect, asTyped ? parts : RemoteTable.fold(dialect, parts)));
        });
    }

    private static TableSurvey of(Dialect dialect, RemoteTable table) throws SQLException {
        if (table.columns().isEmpty()) {
            throw new DaybreakException(ErrorCode.UNKNOWN_COLUMN, "the table " + table.name() + " has no columns");
        }
        Map<String, String> comments = comments(dialect.connection(), table.parts(), true);
        List<String> names =
                new Names(table.columns().stream().map(RemoteColumn::label).toList()).asColumnNames();
        List<Column> columns = new ArrayList<>();
        Map<String, String> remarks = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            RemoteColumn theirs = table.columns().get(i);
            columns.add(new Column(names.get(i), dialect.typeFor(theirs), comments.getOrDefault(theirs.label(), "")));
            String label = theirs.label().equalsIgnoreCase(names.get(i)) ? "" : table.quoted(theirs) + " ";
            remarks.put(names.get(i), label + theirs.typeName());
        }
        String comment = comments(dialect.connection(), table.parts(), false).values().stream()
                .findFirst()
                .orElse("");
        return new TableSurvey(
                new Description(columns, List.of(), comment, remarks, List.of()),
                "SELECT " + table.list(table.columns()) + " FROM " + table.name());
    }

    /** By column, or by table. Names are patterns to JDBC, so the rows of other tables are left out here. */
    private static Map<String, String> comments(Connection connection, List<String> parts, boolean ofColumns)
            throws SQLException {
        DatabaseMetaData facts = connection.getMetaData();
        String table = parts.get(parts.size() - 1);
        boolean hasSchemas = facts.supportsSchemasInDataManipulation();
        String owner = parts.size() > 1
                ? parts.get(parts.size() - 2)
                : hasSchemas ? connection.getSchema() : connection.getCatalog();
        String catalog = hasSchemas ? null : owner;
        String schema = hasSchemas ? owner : null;
        Map<String, String> comments = new HashMap<>();
        try (ResultSet rows = ofColumns
                ? facts.getColumns(catalog, schema, table, "%")
                : facts.getTables(catalog, schema, table, null)) {
            while (rows.next()) {
                if (table.equals(rows.getString("TABLE_NAME"))) {
                    comments.put(
                            ofColumns ? rows.getString("COLUMN_NAME") : table,
                            Strings.nullToEmpty(rows.getString("REMARKS")));
                }
            }
        }
        return comments;
    }
}
