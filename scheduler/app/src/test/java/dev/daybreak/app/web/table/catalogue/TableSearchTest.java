package dev.daybreak.app.web.table.catalogue;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSearchTest {
    private static final TableSearch SEARCH = new TableSearch(List.of(
            table("ads_border", "", "km", "length"),
            table("dim_shop", "店铺", "shop_id", "店铺编号", "first_order", "Date of the first sale"),
            table("dwd_order", "订单明细", "order_id", "订单编号", "amount", "订单金额 (CNY)"),
            table("dws_sales", "Sales by shop", "shop_id", "", "total", "销售金额", "buyers", "下过订单的人"),
            table("order", "", "id", ""),
            table("销售_100%", "", "a+b", "")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order            | order dwd_order ads_border dim_shop
            ORDER  Amount    | dwd_order
            ｏｒｄｅｒ＿ｉｄ | dwd_order
            dwd_order.amount | dwd_order
            金额             | dwd_order dws_sales
            订单　金额       | dwd_order dws_sales
            销售，金额       | dws_sales
            shop             | dim_shop dws_sales
            100%             | 销售_100%
            a+b              | 销售_100%
            o_d%             | ''
            order nothing    | ''
            ''               | ads_border dim_shop dwd_order dws_sales order 销售_100%
            """)
    void findsTablesThatHaveEveryWordAndPutsTheBestFirst(String typed, String expected) {
        assertThat(SEARCH.find(SearchWords.of(typed)).stream()
                        .map(match -> match.table().name().toString())
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void theColumnInWhichMostWordsMeetComesFirst() {
        assertThat(SEARCH.find(SearchWords.of("订单 金额")).get(0).columns())
                .extracting(Column::name)
                .containsExactly("amount", "order_id");
    }

    @Test
    void marksMatchesInTheOriginalSpelling() {
        assertThat(SearchWords.of("cny 订单 单金").mark("İ订单金额 (ＣNY)"))
                .extracting(piece -> piece.matched() ? "[" + piece.text() + "]" : piece.text())
                .containsExactly("İ", "[订单金]", "额 (", "[ＣNY]", ")");
    }

    @Test
    void refusesAWholeParagraph() {
        assertThatThrownBy(() -> SearchWords.of("a b c d e f g h i j k l m")).hasMessageContaining("at most 12 words");
    }

    /** @param columns names and comments in turn */
    private static CatalogueEntry table(String name, String comment, String... columns) {
        List<Column> declared = Lists.partition(List.of(columns), 2).stream()
                .map(column -> new Column(column.get(0), Primitive.STRING, column.get(1)))
                .toList();
        var schema = new TableSchema(TableName.of(name), declared, List.of(), OptionalInt.empty(), comment, List.of());
        return new CatalogueEntry(schema.name(), List.of(), Shape.of(schema));
    }
}
