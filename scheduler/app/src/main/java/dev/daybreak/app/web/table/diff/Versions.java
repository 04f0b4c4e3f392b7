package dev.daybreak.app.web.table.diff;

import static java.util.Comparator.comparing;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.engine.warehouse.LogEntry;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * The versions of a table that can still be compared with the present one, the latest first.
 *
 * @param table the stored name, which for a dated table is that of one date
 * @param replaced the commits whose replaced rows are still kept
 */
public record Versions(TableName table, List<Held> held, List<LogEntry> replaced) {

    /** @param table the name under which the rows would be published */
    public record Held(TableName table, InstanceKey holder) {}

    /** The name of a dated table, as the scripts spell it, gives its latest date and the held rows of all. */
    static Versions of(Backend backend, Catalogue catalogue, String spelling) {
        TableName asked = catalogue.project().config().names().table(spelling);
        List<Held> held = backend.holds().holdersByTable().entries().stream()
                .filter(hold -> hold.getKey().equals(asked)
                        || catalogue.asWritten(hold.getKey()).equals(asked))
                .map(hold -> new Held(hold.getKey(), hold.getValue()))
                .sorted(comparing(Held::holder).reversed())
                .toList();
        // Held rows may be the first of a table that has no entry yet.
        TableName table = catalogue.find(asked).isEmpty() && !held.isEmpty()
                ? asked
                : catalogue.named(spelling).latestName();
        List<LogEntry> replaced = backend.warehouse().log(table).stream()
                .filter(entry -> entry.kind() == ObjectKind.TABLE && entry.canBeUndone())
                .toList();
        return new Versions(table, held, Lists.reverse(replaced));
    }

    /** The day that all the partitions of a commit name. Comparing only that leaves out what later days have added. */
    public static Optional<LocalDate> dayOf(LogEntry commit) {
        List<Optional<LocalDate>> days = commit.written().partitions().stream()
                .map(PartitionDays::of)
                .distinct()
                .toList();
        return days.size() == 1 ? days.get(0) : Optional.empty();
    }

    public String link(LogEntry commit) {
        return Links.with(
                Links.with(
                        Links.versions(table),
                        "bizdate",
                        dayOf(commit).map(Bizdates::format).orElse("")),
                "before",
                commit.commit());
    }

    boolean isEmpty() {
        return held.isEmpty() && replaced.isEmpty();
    }
}
