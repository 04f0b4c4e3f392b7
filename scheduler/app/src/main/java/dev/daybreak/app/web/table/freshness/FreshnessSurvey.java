package dev.daybreak.app.web.table.freshness;

import static java.util.Comparator.comparing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.app.web.table.catalogue.CatalogueEntry;
import dev.daybreak.app.web.table.catalogue.CatalogueEntry.Kind;
import dev.daybreak.app.web.table.freshness.Freshness.Latest;
import dev.daybreak.app.web.table.freshness.WriterFacts.Write;
import dev.daybreak.engine.warehouse.LaterChanges;
import dev.daybreak.engine.warehouse.LaterChanges.Written;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The freshness of the tables on one page, at one moment. */
public final class FreshnessSurvey {
    /** A manual writer owes nothing, so it decides only where the table has no other. */
    private static final Comparator<Standing> WORST_WRITER_FIRST = comparing(
                    (Standing standing) -> standing.state() == State.NO_SCHEDULE)
            .thenComparing(Standing::state);

    private final Catalogue catalogue;
    private final Times times;
    private final WriterSurvey writers;
    private final Map<TableName, Written> writtenByOthers;
    private final ListMultimap<TableName, InstanceKey> held = ArrayListMultimap.create();

    public FreshnessSurvey(Backend backend, Catalogue catalogue, Collection<CatalogueEntry> shown) {
        this.catalogue = catalogue;
        this.times = new Times(backend.zone(), backend.clock().instant());
        List<CatalogueEntry> tables = shown.stream()
                .flatMap(table -> catalogue.withSources(table).stream())
                .distinct()
                .toList();
        this.writers = new WriterSurvey(backend, catalogue, tables, times.now());
        this.writtenByOthers = new LaterChanges(backend.warehouse())
                .lastWritten(tables.stream()
                        .filter(table -> table.isPublished()
                                && lastWrites(writers.of(table)).findAny().isEmpty())
                        .map(CatalogueEntry::latestName)
                        .distinct()
                        .toList());
        backend.holds().holdersByTable().forEach((table, holder) -> held.put(catalogue.asWritten(table), holder));
    }

    /** For one of the tables that it was made for. */
    public Freshness of(CatalogueEntry table) {
        if (table.kind() == Kind.VIEW) {
            return ofView(table);
        }
        List<WriterFacts> facts = writers.of(table);
        List<Standing> standings = facts.stream()
                .map(writer -> new FreshnessRule(writer, times).standing())
                .sorted(WORST_WRITER_FIRST)
                .toList();
        List<InstanceKey> holders = held.get(table.name());
        List<InstanceKey> gaps = facts.stream()
                .flatMap(writer -> writer.gaps().stream())
                .filter(key -> !holders.contains(key))
                .sorted(Comparator.reverseOrder())
                .toList();
        return new Freshness(
                standings.isEmpty() ? List.of(withoutWriter(table)) : standings,
                latest(table, facts),
                Lists.reverse(holders),
                gaps);
    }

    /** A view has no date of its own, and is no fresher than the worst of the tables and views under it. */
    private Freshness ofView(CatalogueEntry view) {
        List<Standing> standings = new ArrayList<>();
        boolean readsTable = false;
        for (CatalogueEntry source : catalogue.withSources(view)) {
            readsTable |= source.kind() != Kind.VIEW;
            List<Standing> own = source.kind() == Kind.VIEW
                    ? unfinishedDefinitions(source)
                    : List.of(of(source).verdict());
            own.forEach(standing -> standings.add(source.equals(view) ? standing : through(source, standing)));
        }
        if (!readsTable) {
            standings.add(Standing.of(State.NO_SCHEDULE, "The view reads no table that Daybreak knows."));
        }
        standings.sort(comparing(Standing::state));
        return new Freshness(standings, Optional.empty(), List.of(), List.of());
    }

    /** A task may define a view anew for each date. Until its owed run succeeds, the view shows an earlier one. */
    private List<Standing> unfinishedDefinitions(CatalogueEntry view) {
        return writers.of(view).stream()
                .filter(writer -> writer.instance()
                        .filter(instance -> instance.state() != InstanceState.SUCCEEDED)
                        .isPresent())
                .map(writer -> new FreshnessRule(writer, times).standing())
                .toList();
    }

    private Standing through(CatalogueEntry source, Standing own) {
        return new Standing(
                own.state(),
                "Through " + source.name() + ": " + own.why(),
                catalogue.find(source.name()).map(known -> Links.table(known.name())));
    }

    private static Standing withoutWriter(CatalogueEntry table) {
        if (table.kind() == Kind.EXTERNAL_TABLE) {
            return Standing.of(State.UNKNOWN, "Its rows are read from files outside the warehouse.");
        }
        return table.isPublished()
                ? Standing.of(State.NO_SCHEDULE, "No task fills it, so nothing is owed.")
                : Standing.of(State.UNKNOWN, "It is not stored, and no task fills it.");
    }

    private Optional<Latest> latest(CatalogueEntry table, List<WriterFacts> facts) {
        return lastWrites(facts)
                .max(comparing(Write::key))
                .flatMap(write -> write.writtenAt().map(time -> new Latest(Text.when(write.key()), time)))
                .or(() -> Optional.ofNullable(writtenByOthers.get(table.latestName()))
                        .map(written -> new Latest(written.partition().toString(), written.at())));
    }

    private static Stream<Write> lastWrites(List<WriterFacts> facts) {
        return facts.stream()
                .flatMap(writer -> writer.lastWrite().stream())
                .filter(write -> write.writtenAt().isPresent());
    }
}
