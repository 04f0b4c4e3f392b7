package dev.daybreak.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableCopiesTest {
    private static final FileColumn ID = new FileColumn(1, "id", Primitive.BIGINT);
    private static final FileColumn NOTE = new FileColumn(2, "note", Primitive.STRING);

    /** Enough for two columns of numbers, and not for three. */
    private static final long ROOM = 2_500_000;

    private final Queue<Runnable> sweeps = new ArrayDeque<>();
    private final List<TableCopy> dropped = new ArrayList<>();
    private final TableCopies copies = new TableCopies(ROOM, sweeps::add, dropped::add);
    private final ConnectionRunner duckDb;
    private final Path folder;

    TableCopiesTest(@TempDir Path folder) throws SQLException {
        this.folder = folder;
        duckDb = new ConnectionRunner(DriverManager.getConnection("jdbc:duckdb:"), () -> {});
    }

    @AfterEach
    void close() {
        duckDb.close();
    }

    @Test
    void onlyManySessionsEarnACopy() throws SQLException {
        TableFiles table = table("a", "'x'");
        try (TableCopies.Loan oneScript = copies.lendTo(duckDb)) {
            for (int scan = 0; scan < 2 * TableCopies.READS_BEFORE_COPYING; scan++) {
                assertThat(oneScript.copyOf(table, Set.of(ID))).isEmpty();
            }
        }

        TableCopy copy = readOften(table, ID).orElseThrow();

        assertThat(duckDb.run("SELECT count(*), max(id) FROM " + copy.name()).rows())
                .containsExactly(List.of(100_000L, 99_999L));
        assertThat(read(table, NOTE)).isEmpty();
        assertThat(read(table, ID)).contains(copy);
    }

    @Test
    void aFileThatHasBeenWrittenToIsReadAgain() throws SQLException, IOException {
        TableFiles table = table("a", "'x'");
        assertThat(readOften(table, ID)).isPresent();
        Path file = table.files().get(0);
        Object before = Files.getAttribute(file, "unix:ctime");

        while (Files.getAttribute(file, "unix:ctime").equals(before)) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }

        assertThat(read(table, ID)).isEmpty();
    }

    @Test
    void whatDoesNotFitIsNotCopiedAndPushesNothingOut() throws SQLException {
        assertThat(readOften(table("long texts", "repeat('x', 100)"), NOTE)).isEmpty();
        TableFiles first = table("a", "'x'");
        assertThat(readOften(first, ID)).isPresent();
        assertThat(readOften(table("b", "'x'"), ID)).isPresent();

        assertThat(readOften(table("c", "'x'"), ID)).isEmpty();

        assertThat(read(first, ID)).isPresent();
        assertThat(copies.bytes()).isLessThanOrEqualTo(ROOM);
    }

    @Test
    void aCopyIsDroppedOnceItIsNeitherReadNorHeld() throws SQLException {
        TableFiles table = table("a", "'x'");
        TableCopy copy = readOften(table, ID).orElseThrow();
        try (TableCopies.Loan longQuery = copies.lendTo(duckDb)) {
            assertThat(longQuery.copyOf(table, Set.of(ID))).contains(copy);
            sweeps.remove().run();
            sweeps.remove().run();
            assertThat(dropped).isEmpty();
        }

        sweeps.remove().run();

        assertThat(dropped).containsExactly(copy);
        assertThat(copies.bytes()).isZero();
        assertThat(sweeps).isEmpty();
        assertThat(read(table, ID)).isEmpty();
    }

    @Test
    void anUnreadableFileIsLeftToTheQuery() throws SQLException, IOException {
        TableFiles table = table("a", "'x'");
        Files.writeString(table.files().get(0), "not Parquet");

        assertThat(readOften(table, ID)).isEmpty();
        sweeps.remove().run();

        assertThat(copies.bytes()).isZero();
    }

    private Optional<TableCopy> readOften(TableFiles table, FileColumn column) {
        for (int i = 1; i < TableCopies.READS_BEFORE_COPYING; i++) {
            read(table, column);
        }
        return read(table, column);
    }

    private Optional<TableCopy> read(TableFiles table, FileColumn column) {
        try (TableCopies.Loan session = copies.lendTo(duckDb)) {
            return session.copyOf(table, Set.of(column));
        }
    }

    private TableFiles table(String name, String note) throws SQLException {
        Path file = folder.resolve(name + ".parquet");
        long rows = TableCopies.FEWEST_ROWS;
        duckDb.run("COPY (SELECT range AS id, " + note + " AS note FROM range(" + rows + ")) TO '" + file + "'");
        return new TableFiles(List.of(ID, NOTE), List.of(file), true, List.of(new TableFiles.Contents(rows, Map.of())));
    }
}
