package dev.daybreak.app.web.table;

import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.app.web.task.Neighbours;
import dev.daybreak.engine.Rows;
import dev.daybreak.project.graph.TaskGraph;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** {@code /tables} and {@code /tables/{table}}. {@code partition=} chooses the rows. */
public final class TableRoutes {
    private static final int TABLES_A_PAGE = 100;
    private static final int BIZDATES_CHARTED = 45;
    private static final int CHARTS_A_PAGE = 8;
    private static final int ROWS_PREVIEWED = 15;

    public record Index(String search, Paging<TableName> tables, KnownNames names, TaskGraph graph) {}

    /** @param schema empty for a table that the scripts only mention */
    public record View(
            TableName name,
            Optional<TableSchema> schema,
            List<PartitionSize> partitions,
            Optional<Preview> preview,
            Neighbours producers,
            Neighbours readers,
            Paging<MetricHistory> metrics) {}

    public record Preview(PartitionSize partition, Rows rows) {
        private static final int LONGEST_CELL = 300;

        public List<List<String>> cells() {
            return rows.values().stream()
                    .map(row -> row.stream()
                            .map(value -> StringUtils.abbreviate(Cells.text(value), "…", LONGEST_CELL))
                            .toList())
                    .toList();
        }
    }

    private final Backend backend;
    private final Pages pages;
    private final TableReader reader;

    public TableRoutes(Backend backend, Pages pages) {
        this.backend = backend;
        this.pages = pages;
        this.reader = new TableReader(backend);
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/tables", ctx -> pages.render(ctx, "table/index", index(Parameters.of(ctx))));
        routes.get("/tables/{table}", ctx -> pages.render(ctx, "table/table", view(name(ctx), Parameters.of(ctx))));
    }

    private Index index(Parameters given) {
        String search = given.text("q").orElse("");
        KnownNames names = names();
        List<TableName> matching = names.all().stream()
                .filter(table -> table.toString().contains(search.toLowerCase(Locale.ROOT)))
                .toList();
        return new Index(
                search,
                Paging.of(matching, TABLES_A_PAGE, given),
                names,
                backend.project().graph());
    }

    /** A dated table's own name leads to its latest date. */
    private View view(TableName asked, Parameters given) {
        KnownNames known = names();
        TableName written = known.asWritten(asked);
        TableName name =
                known.storedAs(asked).stream().max(Comparator.naturalOrder()).orElse(asked);
        TaskGraph graph = backend.project().graph();
        Optional<TableReader.Contents> contents = reader.contents(name);
        Optional<TableSchema> schema =
                contents.map(TableReader.Contents::schema).or(() -> reader.declared(name));
        if (schema.isEmpty() && !known.all().contains(name)) {
            List<String> names = known.all().stream().map(TableName::toString).toList();
            throw new NotFoundResponse("there is no table " + name + Suggestions.didYouMean(name.toString(), names));
        }
        List<List<RecordedCheck>> series = MetricHistory.series(backend.checks().latestOfTable(name, BIZDATES_CHARTED));
        return new View(
                name,
                schema,
                contents.map(TableReader.Contents::partitions).orElse(List.of()),
                contents.flatMap(stored -> preview(stored, given, ROWS_PREVIEWED)),
                Neighbours.today(backend, graph.writers(written)),
                Neighbours.today(backend, graph.readers(written)),
                Paging.of(series, CHARTS_A_PAGE, given).map(MetricHistory::of));
    }

    /** Of the partition that is asked for, or else the latest. */
    private Optional<Preview> preview(TableReader.Contents table, Parameters given, int most) {
        Optional<String> asked = given.text("partition");
        Optional<PartitionSize> partition = table.partitions().stream()
                .filter(size -> asked.isEmpty() || size.name().strip().equals(asked.get()))
                .findFirst();
        if (partition.isEmpty() && asked.isPresent()) {
            throw new NotFoundResponse(table.schema().name() + " has no partition " + asked.get());
        }
        return partition.map(size -> new Preview(size, reader.firstRows(table.schema(), size.partition(), most)));
    }

    private KnownNames names() {
        return new KnownNames(backend.project(), reader.names());
    }

    private static TableName name(Context ctx) {
        return TableName.of(ctx.pathParam("table"));
    }
}
