package dev.daybreak.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.daybreak.engine.Confinement;
import dev.daybreak.engine.RowsFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ReaderWorkspaceTest {
    private static final Confinement LIMITS = new Confinement(512L << 20, 64L << 20);

    private final TestWarehouse house = new TestWarehouse();

    /** The rows are converted for this query alone, which takes a partitioned write inside the confined engine. */
    @Test
    void readsAPartitionedTableWhoseDeclaredTypeHasJustBeenWidened() throws IOException {
        house.declare("CREATE TABLE IF NOT EXISTS t (n INT) PARTITIONED BY (ds STRING)");
        house.run("INSERT INTO t PARTITION (ds) VALUES (1, 'a'), (2, 'b'), (3, 'b')");
        house.declare("CREATE TABLE IF NOT EXISTS t (n BIGINT) PARTITIONED BY (ds STRING)");

        try (var reader = new ReaderWorkspace(house.warehouse(), house.options(), LIMITS, text -> text);
                Answer answer = reader.answer(TestWarehouse.parse("SELECT n FROM t WHERE ds = 'b'"), new Counting())) {
            assertThat(answer.written().rows()).isEqualTo(2);
        }
    }

    private record Counting() implements RowsFormat {
        @Override
        public String label() {
            return "count";
        }

        @Override
        public long rowsWanted() {
            return 100;
        }

        @Override
        public Written write(List<Heading> columns, Iterator<List<@Nullable Object>> rows, OutputStream out) {
            return new Written(Iterators.size(rows), false);
        }
    }
}
