package dev.daybreak.sql.footprint;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.prune.Tables;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '¦', textBlock = """
            INSERT OVERWRITE TABLE b PARTITION (ds = '20221002') SELECT k FROM a WHERE ds < '20221002' => a: 30 01 => b: 02
            INSERT OVERWRITE TABLE b PARTITION (ds) SELECT * FROM a WHERE ds = max_pt('a') => a: all => b: all
            INSERT INTO u PARTITION (ds = 20221001) SELECT * FROM v, w => a: all; v: all; w: all => u: 01
            CREATE TABLE IF NOT EXISTS u LIKE a; LOAD INTO u PARTITION (ds = '20221001') FROM LOCATION 'f' => ¦¦ => u: 01
            CREATE TABLE IF NOT EXISTS b AS SELECT * FROM v WHERE day = '20221001' => a: 01; v: all => b: all
            CREATE TABLE tmp AS SELECT * FROM a WHERE ds = '20221001'; SELECT * FROM tmp; DROP TABLE tmp => a: 01 => ¦¦
            DELETE FROM a WHERE ds = '20221001'; ALTER TABLE b DROP PARTITION (ds = '20220930') => a: 01 => a: 01; b: 30
            SELECT no_such_column FROM a WHERE ds = '20221001' => a: all => ¦¦
            """)
    void predictsReadsAndWrites(String sql, String reads, String writes) {
        Footprint footprint = Footprints.of(
                Parser.parse(SourceText.of("", sql)), Tables.resolver(), Tables.schemas(), ProjectNames.NONE);

        assertThat(describe(footprint.reads())).isEqualTo(reads);
        assertThat(describe(footprint.writes())).isEqualTo(writes);
    }

    private static String describe(Map<TableName, PartitionFilter> tables) {
        return new TreeMap<>(tables)
                .entrySet().stream()
                        .map(table -> table.getKey() + ": " + describe(table.getValue()))
                        .collect(joining("; "));
    }

    private static String describe(PartitionFilter filter) {
        return filter.coversAll()
                ? "all"
                : Tables.days(filter).stream().map(day -> day.substring(6)).collect(joining(" "));
    }
}
