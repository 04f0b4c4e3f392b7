package dev.daybreak.app.web.table;

import com.google.common.collect.Lists;
import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The first rows of the chosen partitions, with the ways to get all of them. */
public record Preview(TableSchema table, PartitionChoice choice, Rows rows) {
    static final int ROWS = 15;

    private static final int LONGEST_CELL = 300;

    public List<String> columns() {
        return Lists.transform(rows.columns(), Column::name);
    }

    public List<List<String>> cells() {
        return rows.values().stream()
                .map(row -> row.stream()
                        .map(value -> StringUtils.abbreviate(Cells.text(value), "…", LONGEST_CELL))
                        .toList())
                .toList();
    }

    /** Empty unless leading keys name the rows. Any others are downloaded as the result of {@link #select}. */
    public Optional<String> download() {
        return choice.prefix().map(keys -> Links.with(Links.table(table.name()) + "/rows.csv", "partition", keys));
    }

    public String query() {
        return Links.with("/query", "sql", select());
    }

    public String select() {
        return choice.select(table);
    }
}
