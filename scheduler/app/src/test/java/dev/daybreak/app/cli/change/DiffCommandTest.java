package dev.daybreak.app.cli.change;

import static dev.daybreak.app.cli.change.Shop.counts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
    @TempDir
    Path directory;

    private Shop shop;

    @BeforeEach
    void runTheShop() {
        shop = Shop.in(directory.resolve("shop")).backfilled();
    }

    @Test
    void aTableIsComparedWithItsPastAndItsHeldVersion() {
        shop.cli()
                .run("sql", "UPDATE orders SET amount = 11 WHERE id = 2 AND ds > '20221001'")
                .succeeded();
        String commit = shop.json("history orders", 0).findValuesAsText("commit").stream()
                .max(Comparator.comparing(Long::valueOf))
                .orElseThrow();
        shop.cli().write("in/20221003.csv", "id,item,amount\n1,tea,-3\n2,tea,11\n");
        shop.type("run raw orders --bizdate 20221003").exited(1);

        assertThat(counts(shop.json("diff orders --before " + commit, 1))).isEqualTo("orders +0 -0 ~2");
        assertThat(counts(shop.json("diff orders --bizdate 20221001 --before " + commit, 0)))
                .isEqualTo("orders +0 -0 ~0");
        assertThat(shop.type("diff orders --held").exited(1).out()).isEqualTo("""
                orders 20221003 (published → held)
                3 → 2 rows: 1 removed, 1 changed, by id
                  column amount: differs in 1 row
                  ~ id=1: amount 3 → -3
                  - id=3, item='cocoa', amount=20, ds='20221003'
                """);
    }

    @Test
    void anExportIsReadAsALoadWouldAndNeedNotHaveThePartitionKeys() throws IOException {
        Path same = Files.writeString(
                directory.resolve("same.csv"), "\uFEFFAmount;ID;item\r\n20;3;cocoa\r\n10;2;tea\r\n2;1;tea\r\n");
        Files.writeString(directory.resolve("shop/bare.csv"), "1,tea,2\n2,tea,10\n3,Cocoa,20\n");
        Files.writeString(
                directory.resolve("shop/other.jsonl"),
                "{\"id\": 1, \"amount\": 2, \"note\": \"x\", \"ds\": \"20221002\"}\n");
        String day = "diff orders --bizdate 20221002 --with ";

        assertThat(counts(shop.json(day + same, 0))).isEqualTo("orders +0 -0 ~0");
        assertThat(counts(shop.json(day + "bare.csv --property header=false", 1)))
                .isEqualTo("orders +0 -0 ~1");
        JsonNode other = shop.json(day + "other.jsonl", 1);
        assertThat(counts(other)).isEqualTo("orders +0 -2 ~0");
        assertThat(other.get("columns").findValuesAsText("name")).containsExactly("note", "item");
    }

    @Test
    void anotherTableIsComparedAndMistakesAreNamed() {
        shop.type("diff orders --with raw").succeeded();

        assertThat(shop.type("diff orders --with rw").exited(2).err()).contains("did you mean raw?");
        assertThat(shop.type("diff orders --with raw --key idd").exited(2).err())
                .contains("did you mean id?");
        assertThat(shop.type("diff orders --with raw --bizdate 20231001")
                        .exited(2)
                        .err())
                .contains("no partition");
        assertThat(shop.type("diff orders --with gone.csv").exited(2).err()).contains("there is no file");
        assertThat(shop.type("diff orders --held").exited(2).err()).contains("no check holds back");
        assertThat(shop.type("diff orders").exited(2).err()).contains("give one of");
    }
}
