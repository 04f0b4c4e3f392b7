package dev.daybreak.scheduler.vantage;

import dev.daybreak.sql.footprint.ReplacedRows;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.PartitionFilter;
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
        PartitionFilter rows = ReplacedRows.atMost(delete.where());
        // A purge of old rows does nothing that the later purges have not done.
        if (onlyWrite
                && rows.alternatives().stream()
                        .allMatch(alternative -> alternative.conditions().stream()
                                .anyMatch(condition -> condition.range().low() == null
                                        && condition.range().high() != null))) {
            return OF_OWN_ROWS;
        }
        int place = deletesIn(self.scriptOf(self.key()))
                .map(Statement::position)
                .toList()
                .indexOf(delete.position());
        boolean reachesNext = self.task().schedule().next(self.key()).stream()
                .flatMap(next -> deletesIn(self.scriptOf(next)).skip(place).limit(1))
                .anyMatch(theirs -> theirs.where() == null
                        || ReplacedRows.atMost(theirs.where()).overlaps(rows));
        return reachesNext ? OF_SHARED_ROWS : OF_OWN_ROWS;
    }

    private static Stream<Write.Delete> deletesIn(List<Statement> script) {
        return script.stream().filter(Write.Delete.class::isInstance).map(Write.Delete.class::cast);
    }
}
