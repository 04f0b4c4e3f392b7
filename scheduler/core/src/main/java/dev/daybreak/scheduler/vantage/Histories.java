package dev.daybreak.scheduler.vantage;

import com.google.common.collect.Range;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.query.WriteQueries;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Looks up which other instances have written the partitions that an instance touches. Each file's name carries the
 * bizdate that wrote it, so the daily case, in which all files are from earlier runs, needs no query.
 */
final class Histories {
    private final Standpoint self;
    private final Map<Map.Entry<TableName, Optional<Range<String>>>, TableWrites> known = new HashMap<>();

    Histories(Standpoint self) {
        this.self = self;
    }

    /** Whether the files alone show that neither this instance nor a later one has written their partitions. */
    boolean areAllEarlier(TableName table, List<StoredFile> files) {
        LocalDate today = self.key().bizdate();
        boolean waitsForTheDay = self.writersOf(table).stream()
                .allMatch(writer -> self.precedence().waitsForAll(self.key(), writer.name()));
        // A partition that a later run has dropped leaves no file to tell of that.
        return !files.isEmpty()
                && !self.mayLosePartitions(table)
                && files.stream()
                        .allMatch(file -> file.bizdate()
                                .filter(date -> date.isBefore(today) || (date.equals(today) && waitsForTheDay))
                                .isPresent());
    }

    /**
     * The recorded writes to a table, for deciding which version the instance sees. The answer is remembered for the
     * attempt.
     *
     * @param near the partitions of interest; when empty, all
     */
    TableWrites ifContested(TableName table, Collection<Partition> near) {
        return known.computeIfAbsent(
                Map.entry(table, WriteQueries.bounds(near)),
                unused -> self.queries()
                        .writes()
                        .ifContested(table, near, self.key(), self.precedence(), self.requestId()));
    }

    TableWrites all(TableName table, Collection<Partition> near) {
        return new TableWrites(
                self.queries().writes().to(table, near, Optional.empty(), self.requestId()),
                self.key(),
                self.precedence());
    }
}
