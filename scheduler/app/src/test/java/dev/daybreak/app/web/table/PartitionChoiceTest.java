package dev.daybreak.app.web.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType.Primitive;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionChoiceTest {
    private static final LocalDate DAY = LocalDate.of(2022, 10, 30);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ds=20221030             | ds=20221030             | 2
            20221030                | ds=20221030             | 2
            ' ds=20221030 '         | ds=20221030             | 2
            ds=20221030/venture=a/b | ds=20221030/venture=a/b | 1
            ds=2022103              |                         | 0
            ds=20221030/venture=a   |                         | 0
            """)
    void leadingKeysChooseAllBeneathThem(String typed, String name, int partitions) {
        List<PartitionSize> all = sizes("ds,venture", "20221030,SG", "20221030,a/b", "20221031,SG");
        Optional<PartitionChoice> choice = PartitionChoice.named(typed, all);
        assertThat(choice.map(PartitionChoice::name)).isEqualTo(Optional.ofNullable(name));
        assertThat(choice.map(found -> found.partitions().size()).orElse(0)).isEqualTo(partitions);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ds,venture | 2022-10-30,SG 2022-10-30,MY 2022-10-29,SG | ds=2022-10-30       | ds = '2022-10-30'
            y,m,d      | 2022,10,30 2022,10,29 2022,09,30          | y=2022/m=10/d=30    | y = '2022' AND m = '10' AND d = '30'
            venture,ds | SG,20221029 SG,20221030 MY,20221030       |                     | ds = '20221030'
            ds         | 2022103001 2022103002 2022102923          |                     | ds = '2022103002' OR ds = '2022103001'
            n,order    | 20221030,a 20221029,b                     | n=20221030          | n = 20221030
            """)
    void aDayIsFoundWhicheverKeysNameItAndIsTheDefault(String keys, String values, String prefix, String condition) {
        List<PartitionSize> all = sizes(keys, values.split(" "));
        PartitionChoice choice = PartitionChoice.onDay(DAY, all).orElseThrow();
        assertThat(choice.prefix().map(Partition::toString)).isEqualTo(Optional.ofNullable(prefix));
        assertThat(choice.select(table(keys)))
                .isEqualToNormalizingWhitespace("SELECT * FROM crm.`a b` WHERE " + condition);
        assertThat(PartitionChoice.latest(all)).contains(choice);
    }

    @Test
    void ofThousandsOfPartitionsTheListShowsThoseAroundTheChoiceAndLeadsToTheRest() {
        List<PartitionSize> all = sizes(
                "n,hour",
                IntStream.range(0, 3000).mapToObj(i -> i / 12 + "," + i % 12).toArray(String[]::new));
        Partition chosen =
                PartitionChoice.named("n=100", all).orElseThrow().prefix().orElseThrow();
        List<PartitionList.Line> lines = PartitionList.of(all, chosen).lines();
        assertThat(lines)
                .extracting(PartitionList.Line::label)
                .hasSize(54)
                .startsWith("144 more", "n=105")
                .containsSequence("n=100", "hour=11", "hour=10", "hour=9")
                .endsWith("n=66", "66 more");
        assertThat(lines.get(53).leadsTo()).isEqualTo("n=65");
    }

    /** The key {@code n} is a number, and the others are text. */
    private static TableSchema table(String keys) {
        return new TableSchema(
                TableName.of("crm.a b"),
                List.of(),
                Stream.of(keys.split(","))
                        .map(key -> new Column(key, key.equals("n") ? Primitive.BIGINT : Primitive.STRING))
                        .toList());
    }

    private static List<PartitionSize> sizes(String keys, String... partitions) {
        return Stream.of(partitions)
                .map(values -> {
                    Iterator<String> value = List.of(values.split(",")).iterator();
                    return PartitionSize.of(
                            new Partition(Maps.toMap(List.of(keys.split(",")), key -> value.next())), 1, 1);
                })
                .sorted(PartitionSize.LATEST_FIRST)
                .toList();
    }
}
