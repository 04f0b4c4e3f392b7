package dev.daybreak.engine.transfer.database;

import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.plan.RowCondition;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;

/**
 * What Daybreak must do differently for each kind of database, such as quoting names and copying rows. An instance
 * works on one open connection.
 */
interface Dialect {
    Connection connection();

    String quote(String name) throws SQLException;

    /** A name as the database keeps it when it is written without quotes. */
    String fold(String name) throws SQLException;

    /** A literal that compares rightly with the column. The time is in the project's zone, as a load would store it. */
    String literal(LocalDateTime time, RemoteColumn column);

    String literal(LocalDate day, RemoteColumn column);

    default String literal(long number) {
        return Long.toString(number);
    }

    /** A user's query, ready to be run or wrapped in another. The times that it names are in the project's zone. */
    default String adopt(String query) throws SQLException {
        return query;
    }

    /** The columns of a table, or of a query in brackets with an alias. No row is fetched. */
    default List<RemoteColumn> columnsOf(String source) throws SQLException {
        try (Statement statement = connection().createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + source + " WHERE 1 = 0")) {
            return RemoteColumn.allOf(none.getMetaData());
        }
    }

    /**
     * Writes a query's rows as CSV of the table's columns, and returns their number. Only NULL is empty and unquoted.
     */
    long copyOut(String query, List<Column> columns, OutputStream out, Workbench bench)
            throws SQLException, IOException;

    /** The type of ours that holds every value of the column. */
    DataType typeFor(RemoteColumn column);

    /** @param table a quoted name */
    boolean exists(String table) throws SQLException;

    /**
     * Waits until no other export is writing the table, and keeps the others out until the connection ends. Otherwise
     * two dates of a backfill would both create it or deadlock in it, and two runs of one date would both fill it.
     */
    void takeTurn(List<String> table, Workbench bench) throws SQLException;

    /** @param table a quoted name */
    String createTable(String table, List<Column> columns) throws SQLException;

    /** Refuses a table in which a failed export would leave some of its work. */
    default void requireTransactions(RemoteTable table) throws SQLException {}

    /** The statement {@code verb FROM table WHERE condition}, with its values bound. */
    PreparedStatement prepare(String verb, RemoteTable table, RowCondition condition) throws SQLException;

    /** Adds the rows to the table, and returns their number. */
    long copyIn(RemoteTable table, TableFiles rows, Workbench bench) throws SQLException, IOException;

    /** Takes back whatever is not committed, and gives up the turn. It is called just before the connection closes. */
    void end() throws SQLException;
}
