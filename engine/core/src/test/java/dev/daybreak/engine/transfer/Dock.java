package dev.daybreak.engine.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A project's folder and warehouse, with files to load. */
record Dock(TestWarehouse house) {
    /** A column of each type. */
    static final String ALL_TYPES = """
            (b BOOLEAN, y TINYINT, i INT, l BIGINT, f FLOAT, d DOUBLE, m DECIMAL(38,18), s STRING, v VARCHAR(5), x BINARY,
             day DATE, dt DATETIME, ts TIMESTAMP, a ARRAY<STRING>, p MAP<INT,DECIMAL(30,10)>, r STRUCT<n:BIGINT,w:ARRAY<DATE>>, j JSON)""";

    /** Awkward values for {@link #ALL_TYPES}: extremes, then empty ones, then NULL. */
    static final String AWKWARD_ROWS = """
            VALUES (true, -128, 2147483647, 9007199254740993, 0.1F, 1.7976931348623157E308,
                    12345678901234567890.123456789012345678BD, ' 007,"a"\\r\\n\\\\.\\t咖啡 ', '=1+1', unhex('00FF0A22'),
                    DATE '0001-01-01', DATETIME '1991-04-14 02:30:00', TIMESTAMP '9999-12-31 23:59:59.123456',
                    array('a,"b"', NULL, 'NULL', '\\\\', '12 -3'), map(1, 12345678901234567890.0123456789BD),
                    named_struct('n', -9007199254740993, 'w', array(DATE '2022-10-01')), JSON '{"k": [1, "x"]}'),
                   (false, 0, 0, 0, CAST('NaN' AS FLOAT), CAST('-Infinity' AS DOUBLE), 0, '', '', unhex('61'),
                    NULL, NULL, NULL, array(''), NULL, NULL, JSON '"text"'),
                   (true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""";

    Dock() {
        this(new TestWarehouse());
    }

    Path write(String name, byte[] content) {
        Path file = house.project().resolve(name);
        Disk.createFolder(file.getParent());
        return Disk.unchecked(() -> Files.write(file, content));
    }

    Path write(String name, String content) {
        return write(name, content.getBytes(UTF_8));
    }

    String read(String name) {
        return Disk.unchecked(() -> Files.readString(house.project().resolve(name)));
    }

    List<String> run(String script) {
        return house.run(script);
    }

    /** Loads a location into a new table, publishing nothing, and returns the table's rows. */
    List<String> load(String columns, String location, String properties) {
        try (Workspace workspace = house.begin()) {
            return TestWarehouse.rows(
                    workspace,
                    "CREATE TABLE loaded %s; LOAD INTO loaded FROM LOCATION '%s' %s; SELECT * FROM loaded"
                            .formatted(columns, location, with(properties)));
        }
    }

    /** The rows of a table of {@link #ALL_TYPES}, in a form that can be compared. */
    List<String> rowsOf(String table) {
        return run("SELECT hex(x), s IS NULL, * EXCEPT (x) FROM " + table);
    }

    static String with(String properties) {
        return properties.isEmpty() ? "" : "WITH SERDEPROPERTIES (" + properties + ")";
    }
}
