package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.daybreak.engine.transfer.file.FileExport;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Export;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.footprint.ReplacedRows;
import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.resolve.FileLayouts;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks a script's UNLOADs before it runs. Rows that have left the warehouse cannot be taken back, so it refuses a run
 * that would append its rows a second time, or erase rows that a later instance has delivered.
 */
record Exports(Standpoint self, long instanceId) {
    /** @param unrecordedPast whether the instance has published under 0.1.0, which kept no record of deliveries */
    List<Export> of(List<Statement> script, boolean unrecordedPast) {
        List<Export> exports = targets(script, self.key());
        if (exports.isEmpty()) {
            return exports;
        }
        new SharedWorkbooks(self).refuseLosingSheets(script);
        Map<Export, InstanceKey> unrecordedLater = unrecordedLater();
        for (Export export : exports) {
            export.replaced()
                    .ifPresentOrElse(
                            rows -> refuseErasing(export.target(), rows, unrecordedLater),
                            () -> refuseDoubling(export.target(), unrecordedPast));
        }
        return exports.stream()
                .map(export -> new Export(
                        export.target(),
                        export.replaced(),
                        export.replaced().isPresent() && unrecordedLater.containsKey(export)))
                .toList();
    }

    private void refuseDoubling(String target, boolean unrecordedPast) {
        if (!self.has(Request.Flag.APPEND_AGAIN)
                && (unrecordedPast || self.queries().deliveries().hasAppended(instanceId, target))) {
            throw Refusal.of(
                            "it has already added its rows to " + target
                                    + ", so a rerun would double them; with REPLACE WHERE the UNLOAD could be repeated",
                            List.of(self.remedies()
                                    .with(
                                            "Add them again, once you have deleted the old ones or want both",
                                            Request.Flag.APPEND_AGAIN)))
                    .thrown();
        }
    }

    /**
     * Refuses an UNLOAD that would replace rows which a later instance has delivered. There are two exceptions. If the
     * later one replaces the very same rows, this one simply delivers nothing. If they only overlap, as windows of days
     * do, this one may deliver provided that the later ones run again in the same request.
     */
    private void refuseErasing(String target, PartitionFilter rows, Map<Export, InstanceKey> unrecordedLater) {
        if (rows.coversAll()) {
            return;
        }
        ListMultimap<InstanceKey, PartitionFilter> later =
                self.queries().deliveries().replacedLater(self.key(), target);
        unrecordedLater.forEach((export, key) -> export.replaced()
                .filter(theirs -> export.target().equals(target))
                .ifPresent(theirs -> later.put(key, theirs)));
        Set<InstanceKey> erased = Multimaps.filterValues(later, rows::overlaps).keySet();
        boolean standsBack = later.values().stream().anyMatch(theirs -> theirs.coversAll() || theirs.equals(rows));
        if (!erased.isEmpty() && !standsBack && !self.queries().deliveries().willRun(self.requestId(), erased)) {
            Set<String> tasks = Stream.concat(Stream.of(self.key()), erased.stream())
                    .map(InstanceKey::task)
                    .filter(task -> self.project().find(task).isPresent())
                    .collect(toSet());
            LocalDate last = Comparators.max(
                    Collections.max(later.keySet()).bizdate(),
                    self.queries()
                            .records()
                            .lastSuccessBefore(
                                    self.key().task(),
                                    Bizdates.at(self.queries().clock().instant(), self.zone())
                                            .plusDays(1))
                            .orElse(LocalDate.MIN));
            throw Refusal.of(
                            "its UNLOAD would replace rows of " + target + " that " + Collections.min(erased)
                                    + " has delivered since",
                            List.of(self.remedies()
                                    .backfill(
                                            "Deliver the later dates again too",
                                            tasks,
                                            self.key().bizdate(),
                                            last)))
                    .thrown();
        }
    }

    /**
     * Release 0.1.0 kept no record of deliveries. For the next instance that has none, the present script tells what it
     * would have delivered.
     */
    private Map<Export, InstanceKey> unrecordedLater() {
        return self.queries()
                .records()
                .nextWithoutDeliveries(self.key())
                .<Map<Export, InstanceKey>>map(
                        later -> Maps.toMap(targets(self.scriptOf(later), later), export -> later))
                .orElse(Map.of());
    }

    /**
     * The name under which deliveries to one file are matched with each other, so all spellings of it must give the
     * same.
     */
    static String fileOf(Transfer.UnloadFiles unload, InstanceKey instance) {
        String location = unload.location().value();
        try {
            return ObjectAddress.isOne(location)
                    ? FileExport.objectOf(
                                    FileLayouts.of(unload.location(), unload.format(), List.of()), instance.toString())
                            .toString()
                    : location.replaceFirst("^(\\./)+", "");
        } catch (DaybreakException e) {
            throw e.locatedAt(unload.span().path(), unload.position());
        }
    }

    private static List<Export> targets(List<Statement> script, InstanceKey instance) {
        List<Export> exports = new ArrayList<>();
        for (Statement statement : script) {
            if (statement instanceof Transfer.UnloadFiles unload) {
                exports.add(new Export(fileOf(unload, instance), Optional.of(PartitionFilter.ALL), false));
            } else if (statement instanceof Transfer.UnloadTable unload) {
                PartitionFilter rows = unload.where() == null ? PartitionFilter.ALL : ReplacedRows.of(unload.where());
                exports.add(new Export(
                        "the table " + unload.table() + " of "
                                + unload.connection().value(),
                        Optional.of(rows).filter(unused -> unload.replace()),
                        false));
            }
        }
        return exports;
    }
}
