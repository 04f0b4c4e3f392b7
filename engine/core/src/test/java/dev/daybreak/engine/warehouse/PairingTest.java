package dev.daybreak.engine.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.Disk;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairingTest {
    private final DataSource database = TestCatalogs.emptied();

    @TempDir
    Path home;

    @Test
    void refusesAFolderWhoseStateWasLost() {
        createTable(open("warehouse", Optional.empty()));
        TestCatalogs.emptied();

        assertThatThrownBy(() -> open("warehouse", Optional.empty()))
                .hasMessageContaining("belongs to another state database");
    }

    @Test
    void refusesAStateWhoseFolderWasLost() {
        createTable(open("warehouse", Optional.empty()));
        Disk.delete(home.resolve("warehouse"));

        assertThatThrownBy(() -> open("warehouse", Optional.empty())).hasMessageContaining("put that folder back");
    }

    @Test
    void refusesAFolderThatHoldsOtherThings() throws IOException {
        Files.createDirectories(home.resolve("documents/taxes/2022/data"));

        assertThatThrownBy(() -> open("documents", Optional.empty())).hasMessageContaining("needs a folder of its own");
    }

    @Test
    void startsAfreshWhileNeitherHalfHasTables() {
        open("warehouse", Optional.empty());
        TestCatalogs.emptied();

        assertThat(createTable(open("warehouse", Optional.empty()))).isTrue();
    }

    @Test
    void followsAFolderThatWasMoved() throws IOException {
        createTable(open("warehouse", Optional.empty()));
        Files.move(home.resolve("warehouse"), home.resolve("moved"));

        assertThat(open("moved", Optional.empty()).hasPartition(TableName.of("t"), Partition.WHOLE_TABLE))
                .isTrue();
    }

    @Test
    void refusesACopiedFolderThatWouldShareItsOriginalsState() throws IOException {
        createTable(open("warehouse", Optional.empty()));
        Files.createDirectory(home.resolve("copy"));
        Files.copy(home.resolve("warehouse/daybreak-warehouse.txt"), home.resolve("copy/daybreak-warehouse.txt"));

        assertThatThrownBy(() -> open("copy", Optional.empty())).hasMessageContaining("is a copy of");
    }

    @Test
    void refusesACopiedStateThatWouldShareItsOriginalsFolder() throws IOException {
        createTable(open("warehouse", Optional.of(Files.createDirectory(home.resolve("state")))));
        Optional<Path> copiedState = Optional.of(Files.createDirectory(home.resolve("copied-state")));

        assertThatThrownBy(() -> open("warehouse", copiedState)).hasMessageContaining("copy the warehouse too");
    }

    private Warehouse open(String folder, Optional<Path> stateFolder) {
        return Warehouse.open(home.resolve(folder), database, stateFolder, new TestClock());
    }

    private static boolean createTable(Warehouse warehouse) {
        TableName name = TableName.of("t");
        try (Transaction transaction = warehouse.begin()) {
            transaction.create(
                    TableDefinition.of(new TableSchema(name, List.of(new Column("a", Primitive.INT)), List.of())));
            warehouse.publish(ChangeSet.fromJson(
                    transaction.finish("test", Optional.empty()).toJson()));
        }
        return warehouse.hasPartition(name, Partition.WHOLE_TABLE);
    }
}
