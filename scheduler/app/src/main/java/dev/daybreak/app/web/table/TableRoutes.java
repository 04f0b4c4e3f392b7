package dev.daybreak.app.web.table;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.app.web.table.TableReader.Contents;
import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.app.web.table.catalogue.CatalogueApi;
import dev.daybreak.app.web.table.catalogue.CatalogueEntry;
import dev.daybreak.app.web.table.catalogue.LiveCatalogue;
import dev.daybreak.app.web.table.catalogue.SearchWords;
import dev.daybreak.app.web.table.catalogue.TableMatch;
import dev.daybreak.app.web.table.column.ColumnRoutes;
import dev.daybreak.app.web.table.diff.DiffRoutes;
import dev.daybreak.app.web.table.freshness.Freshness;
import dev.daybreak.app.web.table.freshness.FreshnessSurvey;
import dev.daybreak.app.web.task.Neighbours;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.graph.TaskGraph;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.scheduler.reader.ReaderQueries;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** {@code /tables}, which searches, and {@code /tables/{table}}, where {@code partition} or {@code date} chooses the rows. */
public final class TableRoutes {
    private static final int TABLES_A_PAGE = 50;
    private static final int BIZDATES_CHARTED = 45;
    private static final int CHARTS_A_PAGE = 8;

    public record Index(String typed, SearchWords words, Paging<TableMatch> matches, FreshnessSurvey freshness) {}

    /**
     * @param dates for a table with the date in its name, all that are published, the latest first
     * @param notFound why there is no preview, if somebody asked for rows that the table does not have
     */
    public record View(
            CatalogueEntry table,
            List<TableName> dates,
            Freshness freshness,
            List<PartitionSize> partitions,
            Optional<Preview> preview,
            Optional<String> notFound,
            Neighbours producers,
            Neighbours readers,
            Paging<MetricHistory> metrics) {

        public PartitionList partitionList() {
            return PartitionList.of(
                    partitions,
                    preview.flatMap(shown -> shown.choice().prefix()).orElse(Partition.WHOLE_TABLE));
        }

        public List<LocalDate> days() {
            return partitions.stream()
                    .flatMap(size -> size.day().stream())
                    .distinct()
                    .toList();
        }

        /** For what has rows to give, and no stored ones to preview. */
        public Optional<String> query() {
            return table.kind() == CatalogueEntry.Kind.VIEW || table.kind() == CatalogueEntry.Kind.EXTERNAL_TABLE
                    ? Optional.of(
                            Links.with("/query", "sql", PartitionChoice.selectAll(table.latestName()) + "\nLIMIT 100"))
                    : Optional.empty();
        }
    }

    private final Backend backend;
    private final Pages pages;
    private final LiveCatalogue catalogue;
    private final ReaderQueries queries;
    private final TableReader reader;

    public TableRoutes(Backend backend, Pages pages, ReaderQueries queries) {
        this.queries = queries;
        this.backend = backend;
        this.pages = pages;
        this.catalogue = LiveCatalogue.of(backend);
        this.reader = new TableReader(backend);
    }

    /** Also adds the routes of columns and diffs, and the API's, which all go by one catalogue. */
    public void addTo(RoutesConfig routes) {
        routes.get("/tables", ctx -> pages.render(ctx, "table/index", index(Parameters.of(ctx))));
        routes.get("/tables/{table}", this::table);
        new CatalogueApi(catalogue).addTo(routes);
        new ColumnRoutes(backend, pages, catalogue).addTo(routes);
        new DiffRoutes(backend, pages, catalogue, queries).addTo(routes);
    }

    private Index index(Parameters given) {
        String typed = given.text("q").orElse("");
        SearchWords words = SearchWords.of(typed);
        Catalogue tables = catalogue.now();
        Paging<TableMatch> matches = Paging.of(tables.search(words), TABLES_A_PAGE, given);
        return new Index(
                typed,
                words,
                matches,
                new FreshnessSurvey(
                        backend, tables, matches.map(TableMatch::table).items()));
    }

    private void table(Context ctx) {
        View view = view(ctx.pathParam("table"), Parameters.of(ctx));
        pages.render(
                ctx.status(view.notFound().isPresent() ? HttpStatus.NOT_FOUND : HttpStatus.OK), "table/table", view);
    }

    /** A dated table's own name leads to its latest date. Its freshness is that of all its dates. */
    private View view(String spelling, Parameters given) {
        Catalogue tables = catalogue.now();
        CatalogueEntry table = tables.named(spelling);
        CatalogueEntry allDates = tables.find(table.name()).orElseThrow();
        TaskGraph graph = tables.project().graph();
        Optional<Contents> contents = reader.contents(table.latestName());
        List<PartitionSize> partitions = contents.map(Contents::partitions).orElse(List.of());
        Optional<PartitionChoice> choice = choice(partitions, given);
        List<List<RecordedCheck>> series =
                MetricHistory.series(backend.checks().latestOfTable(table.latestName(), BIZDATES_CHARTED));
        return new View(
                table,
                table.latestName().equals(table.name()) ? List.of() : Lists.reverse(allDates.stored()),
                new FreshnessSurvey(backend, tables, List.of(allDates)).of(allDates),
                partitions,
                choice.map(chosen -> reader.preview(contents.orElseThrow().schema(), chosen)),
                choice.isPresent()
                        ? Optional.empty()
                        : asked(given).map(what -> table.latestName() + " has no partition " + what),
                Neighbours.today(backend, graph.writers(table.name())),
                Neighbours.today(backend, graph.readers(table.name())),
                Paging.of(series, CHARTS_A_PAGE, given).map(MetricHistory::of));
    }

    private static Optional<PartitionChoice> choice(List<PartitionSize> partitions, Parameters given) {
        if (given.text("partition").isPresent() && given.date("date").isPresent()) {
            throw new BadRequestResponse("give a partition or a date, not both");
        }
        if (given.text("partition").isPresent()) {
            return PartitionChoice.named(given.asTyped("partition"), partitions);
        }
        return given.date("date")
                .map(day -> PartitionChoice.onDay(day, partitions))
                .orElseGet(() -> PartitionChoice.latest(partitions));
    }

    private static Optional<String> asked(Parameters given) {
        return given.text("partition").or(() -> given.date("date").map(day -> "for the date " + Bizdates.format(day)));
    }
}
