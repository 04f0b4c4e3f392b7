package dev.daybreak.app.cli.change;

import static dev.daybreak.app.cli.change.Shop.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybreak.engine.Slow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class StalenessTest {
    private static final String DAY = " --bizdate 20221002";

    @TempDir
    Path directory;

    private Shop shop;

    @BeforeEach
    void writeTheShop() {
        shop = Shop.in(directory).task("doubled", "", "n BIGINT", "2 * n FROM total " + TODAY);
    }

    @Test
    void theSameRowsInAnotherOrderMakeNothingStale() {
        shop.backfilled().cli().write("in/20221002.csv", "id,item,amount\n3,cocoa,20\n2,tea,10\n1,tea,2\n");

        shop.type("run raw" + DAY).succeeded();
        shop.cli()
                .run("sql", "INSERT OVERWRITE TABLE raw PARTITION (ds) SELECT * FROM raw")
                .succeeded();
        shop.type("restore raw").succeeded();

        assertThat(shop.stale()).isEmpty();
    }

    @Test
    void aChangedColumnMakesOnlyItsReadersStale() {
        shop.backfilled()
                .edit("orders", "id, item, amount FROM", "id, upper(item), amount FROM")
                .type("run orders" + DAY)
                .succeeded();

        assertThat(shop.stale()).containsExactly("items 20221002");
    }

    @Test
    void resumeStopsWhereNothingChanged() {
        shop.backfilled().cli().write("in/20221002.csv", "id,item,amount\n1,tea,10\n2,tea,2\n3,cocoa,20\n");
        shop.type("run raw" + DAY).succeeded();
        assertThat(shop.stale())
                .containsExactly("doubled 20221002", "items 20221002", "orders 20221002", "total 20221002");

        assertThat(resumed()).containsExactly("orders");
        assertThat(shop.stale()).isEmpty();
    }

    @Test
    void anInheritedMarkStaysWhileAnotherInputIsStale() {
        shop.task("week", "", "n BIGINT", "sum(n) FROM total WHERE ds BETWEEN '${yyyymmdd-6}' AND '${bizdate}'")
                .backfilled();
        shop.cli()
                .run("sql", "UPDATE raw SET item = 'x' WHERE ds IN ('20221001', '20221002')")
                .succeeded();

        shop.type("run orders" + DAY).succeeded();
        assertThat(shop.stale()).contains("week 20221002", "week 20221003").doesNotContain("total 20221002");

        shop.type("mark-success orders --bizdate 20221001").succeeded();
        assertThat(shop.stale()).containsExactly("items 20221002");
    }

    @Test
    void aProcessCountsAsReadingEveryColumnAlsoBehindAGate() {
        shop.cli()
                .write("tasks/gate.sql", "--@extra_input=orders\n--@extra_output=open")
                .write("tasks/mail.sh", "#@extra_input=open\ntrue");
        shop.edit("total", "CREATE", "--@extra_input=open\nCREATE").backfilled();
        shop.type("run orders" + DAY).succeeded();
        assertThat(shop.stale()).isEmpty();

        shop.edit("orders", "id, item, amount FROM", "id + 1, item, amount FROM")
                .type("run orders" + DAY)
                .succeeded();

        assertThat(shop.stale()).containsExactly("gate 20221002", "mail 20221002");
        assertThat(resumed()).containsExactly("gate", "mail");
    }

    @Test
    void anUnchangedOldDateOfARunningTotalReplaysNothing() {
        shop.cli()
                .write(
                        "tasks/running.sql",
                        "CREATE TABLE IF NOT EXISTS running (n BIGINT); INSERT OVERWRITE TABLE running"
                                + " SELECT sum(n) FROM (SELECT n FROM running UNION ALL SELECT n FROM total " + TODAY
                                + ") u");
        shop.backfilled();

        assertThat(shop.type("run running --bizdate 20221001").succeeded().err())
                .doesNotContain("20221002");
        assertThat(shop.stale()).isEmpty();
        assertThat(shop.cli().rows("SELECT n FROM running")).containsExactly("96");
    }

    private List<String> resumed() {
        return shop.type("run --resume" + DAY)
                .succeeded()
                .err()
                .lines()
                .filter(line -> line.startsWith("SUCCEEDED"))
                .map(line -> Splitter.on(' ').splitToList(line).get(1))
                .toList();
    }
}
