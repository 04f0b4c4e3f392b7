package dev.daybreak.scheduler.vantage;

import dev.daybreak.sql.footprint.ReplacedRows;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.PartitionFilter.Alternative;
import dev.daybreak.sql.table.PartitionFilter.Condition;
import dev.daybreak.sql.table.ValueRange;
import java.util.List;
import java.util.stream.Stream;

/** What a {@code DELETE} means for the rows that other instances have written to its table. */
enum Deletion {
    /** It removes every row, so what was there plays no part. */
    OF_ALL,
    /** It leaves the rows of later instances alone, and so can be repeated on the present version. */
    OF_OWN_ROWS,
    /** It may reach the rows of later instances, as a window does, and so needs the version of its date. */
    OF_SHARED_ROWS;

    /** @param onlyWrite whether the script does nothing else to the table */
    static Deletion of(Write.Delete delete, Standpoint self, boolean onlyWrite) {
        if (delete.where() == null) {
            return OF_ALL;
        }
        PartitionFilter rows = ReplacedRows.of(delete.where());
        int place = deletesIn(self.scriptOf(self.key()))
                .map(Statement::position)
                .toList()
                .indexOf(delete.position());
        boolean reachesNext = self.task().schedule().next(self.key()).stream()
                .flatMap(next -> deletesIn(self.scriptOf(next)).skip(place).limit(1))
                .map(theirs -> theirs.where() == null ? PartitionFilter.ALL : ReplacedRows.of(theirs.where()))
                .anyMatch(theirs -> theirs.overlaps(rows) && !(onlyWrite && isPurge(rows, theirs)));
        return reachesNext ? OF_SHARED_ROWS : OF_OWN_ROWS;
    }

    /**
     * Whether the rows are those below a limit, and the next date deletes them all too. Such a purge of old rows does
     * nothing that the later purges have not done. A window is no purge, since its lower end moves on.
     */
    private static boolean isPurge(PartitionFilter rows, PartitionFilter next) {
        return rows.alternatives().stream()
                .allMatch(mine -> mine.conditions().stream().anyMatch(Deletion::isUpperLimit)
                        && next.alternatives().stream()
                                .anyMatch(theirs ->
                                        theirs.conditions().stream().allMatch(condition -> implies(mine, condition))));
    }

    private static boolean implies(Alternative rows, Condition condition) {
        ValueRange range = condition.range();
        if (range.low() != null || range.high() == null) {
            return rows.conditions().contains(condition);
        }
        ValueRange beyond = ValueRange.above(range.high(), !range.highIncluded(), range.numeric());
        return rows.conditions().stream()
                .anyMatch(own ->
                        own.column().equals(condition.column()) && !own.range().mayIntersect(beyond));
    }

    private static boolean isUpperLimit(Condition condition) {
        return condition.range().low() == null && condition.range().high() != null;
    }

    private static Stream<Write.Delete> deletesIn(List<Statement> script) {
        return script.stream().filter(Write.Delete.class::isInstance).map(Write.Delete.class::cast);
    }
}
