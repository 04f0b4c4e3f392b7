package dev.daybreak.engine.warehouse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.workspace.EngineParquetReader;
import dev.daybreak.engine.workspace.TestWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Damage that no write has caused, as when a disk returns other bytes, leaves a file's change time as it was. */
class SilentDamageTest {
    private static final String SUM = "SELECT sum(n) FROM t";

    private final TestWarehouse house = new TestWarehouse();

    @Test
    void aQueryFindsItOnceTheFileHasGoneADayUnverified() throws IOException {
        spoilSilently();
        assertThat(house.run(SUM)).containsExactly("3");

        house.clock().advance(Duration.ofHours(25));

        assertThatThrownBy(() -> house.run(SUM)).hasMessageContaining("the table t is damaged");
    }

    @Test
    void whatOneProcessHasFoundNoOtherReads() throws IOException {
        spoilSilently();
        assertThat(house.run(SUM)).containsExactly("3");
        Warehouse other =
                Warehouse.open(house.warehouse().root(), house.warehouse().database(), Optional.empty(), house.clock());

        var verifier =
                new Verifier(other, new EngineParquetReader(house.options().engines()), List::of);
        assertThat(verifier.verifyShare(() -> false).damage()).hasSize(1);

        assertThatThrownBy(() -> house.run(SUM)).hasMessageContaining("the table t is damaged");
    }

    @Test
    void aRoundReadsABoundedShareAndTheLongestUnverifiedFirst() throws IOException {
        WarehouseFolder folder = house.warehouse().files().folder();
        Map<String, Checksum> checksums = new HashMap<>();
        List<NeededFile> files = new ArrayList<>();
        for (int age = 0; age < 6; age++) {
            String name = "aged-" + age;
            long changed = Disk.changeTime(Files.createFile(folder.resolve(name)));
            checksums.put(
                    name,
                    new Checksum(0, 400L << 20, changed, house.clock().instant().minusSeconds(age)));
            files.add(
                    new NeededFile(name, NeededFile.Use.PRESENT, Optional.empty(), Optional.empty(), Optional.empty()));
        }
        Files.delete(folder.resolve("aged-1"));

        assertThat(new Rota(folder, files, checksums).share(Set.of("aged-0")))
                .extracting(NeededFile::path)
                .containsExactly("aged-1", "aged-5", "aged-4", "aged-3", "aged-0");
    }

    /** Changes a letter of the writer's name, which no reader minds, and then records the file's new change time. */
    private void spoilSilently() throws IOException {
        house.run("CREATE TABLE t AS SELECT explode(array(1, 2)) AS n");
        Path file = house.files(".parquet").get(0);
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("DuckDB", "DuckDb"), ISO_8859_1);
        long changed = Disk.changeTime(file);
        Jdbc.run(
                house.warehouse().database(),
                jdbc -> jdbc.update("UPDATE warehouse_file SET changed = ? WHERE path LIKE '%.parquet'", changed));
        house.reopen(house.warehouse().root());
    }
}
