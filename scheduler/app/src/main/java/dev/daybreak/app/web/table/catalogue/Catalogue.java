package dev.daybreak.app.web.table.catalogue;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.daybreak.project.Project;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.TableName;
import io.javalin.http.NotFoundResponse;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** All tables and views, as of one version of the project and one of the warehouse. Immutable. */
public final class Catalogue {
    private final DeclaredTables declared;
    private final Map<TableName, Shape> published;
    private final SortedMap<TableName, CatalogueEntry> entries = new TreeMap<>();
    private final Supplier<TableSearch> search = Suppliers.memoize(() -> new TableSearch(entries.values()));
    private final Supplier<List<Shape>> undeclared = Suppliers.memoize(() -> entries.values().stream()
            .filter(table -> !isAsDeclared(table))
            .map(table -> table.shape().named(table.name()))
            .toList());

    Catalogue(DeclaredTables declared, Map<TableName, Shape> published) {
        this.declared = declared;
        this.published = published;
        declared.shapes().forEach((name, shape) -> entries.put(name, new CatalogueEntry(name, List.of(), shape)));
        published.keySet().stream()
                .sorted()
                .collect(groupingBy(declared::asWritten))
                .forEach((name, stored) ->
                        entries.put(name, new CatalogueEntry(name, stored, shapeOf(Collections.max(stored)))));
    }

    public Project project() {
        return declared.project();
    }

    /** One date of a dated table gives an entry with that date alone. */
    public Optional<CatalogueEntry> find(TableName name) {
        return Optional.ofNullable(entries.get(declared.listedAs(name)))
                .or(() -> Optional.ofNullable(published.get(name))
                        .map(shape -> new CatalogueEntry(declared.asWritten(name), List.of(name), shape)));
    }

    /** The table that an address names, in any spelling that a script may use, or a 404 with a suggestion. */
    public CatalogueEntry named(String spelling) {
        TableName name = project().config().names().table(spelling);
        return find(name)
                .orElseThrow(() -> new NotFoundResponse("there is no table " + name
                        + Suggestions.didYouMean(
                                name.toString(),
                                entries.keySet().stream()
                                        .map(TableName::toString)
                                        .toList())));
    }

    /** The name by which the scripts know a stored table. */
    public TableName asWritten(TableName stored) {
        return declared.asWritten(stored);
    }

    /**
     * The shapes of the tables whose columns are not those that the project's statements give them. They go by the
     * scripts' names, so that another date of a dated table is no change.
     */
    public List<Shape> undeclared() {
        return undeclared.get();
    }

    /** The table or view itself, and all that it reads, directly or through other views. */
    public List<CatalogueEntry> withSources(CatalogueEntry table) {
        return ImmutableList.copyOf(Traverser.forGraph(this::readBy).breadthFirst(table));
    }

    /** The best first. Without any words, all tables by name. */
    public List<TableMatch> search(SearchWords words) {
        return search.get().find(words);
    }

    /** The same project, over another state of the warehouse. */
    @SuppressWarnings("ReferenceEquality") // The map is replaced when it changes, so its identity is its version.
    Catalogue over(Map<TableName, Shape> shapes) {
        return shapes == published ? this : new Catalogue(declared, shapes);
    }

    /** A table that was dropped from under a view is still one of its sources. */
    private List<CatalogueEntry> readBy(CatalogueEntry table) {
        return table.shape().view().stream()
                .flatMap(view -> declared.readBy(view).stream())
                .map(this::asWritten)
                .map(name -> find(name).orElseGet(() -> new CatalogueEntry(name, List.of(), Shape.UNKNOWN)))
                .toList();
    }

    private boolean isAsDeclared(CatalogueEntry table) {
        Shape said = declared.shapes().getOrDefault(table.name(), Shape.UNKNOWN);
        return new CatalogueEntry(table.name(), List.of(), said).columns().equals(table.columns());
    }

    private Shape shapeOf(TableName stored) {
        return published.getOrDefault(stored, Shape.UNKNOWN);
    }
}
