package dev.daybreak.scheduler.trial;

import dev.daybreak.sql.declare.Declarers;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Decides which of a script's LOADs a trial skips. An unchanged LOAD is skipped and its published rows are used, since
 * its source may have changed or be costly to read. That is impossible if the script goes on to alter or drop the
 * loaded rows.
 *
 * @param kept the tables that stay as they are published
 * @param repeated the unchanged LOADs that would have to run again, because their rows are not there to be used
 */
record Loads(Set<TableName> kept, List<Statement> repeated, ProjectNames names) {
    static Loads none(ProjectNames names) {
        return new Loads(Set.of(), List.of(), names);
    }

    /**
     * @param isUnchanged whether the published instance ran a statement too
     * @param showsOwnRows whether a table still shows what the instance published, which matters if the script reads it
     */
    static Loads of(
            List<Statement> script,
            ProjectNames names,
            Predicate<Statement> isUnchanged,
            Predicate<TableName> showsOwnRows) {
        Set<TableName> kept = new TreeSet<>();
        List<Statement> repeated = new ArrayList<>();
        Lineage lineage = Lineage.of(script, names);
        for (TableUse load : lineage.uses()) {
            if (isLoad(load.statement()) && isUnchanged.test(load.statement())) {
                List<TableUse> uses = lineage.uses().stream()
                        .filter(use -> use.table().equals(load.table()) && !Declarers.isStanding(use.statement()))
                        .toList();
                List<TableUse> afterFilling = uses.stream()
                        .dropWhile(use -> use.kind() != TableUse.Kind.READ && onlyFills(use, isUnchanged))
                        .toList();
                if (!lineage.privateTables().contains(load.table())
                        && afterFilling.stream().allMatch(use -> use.kind() == TableUse.Kind.READ)
                        && (afterFilling.isEmpty() || showsOwnRows.test(load.table()))) {
                    kept.add(load.table());
                } else {
                    repeated.add(load.statement());
                }
            }
        }
        return new Loads(kept, repeated, names);
    }

    static boolean isLoad(Statement statement) {
        return statement instanceof Transfer.LoadFiles || statement instanceof Transfer.LoadQuery;
    }

    boolean repeatsAQuery() {
        return repeated.stream().anyMatch(Transfer.LoadQuery.class::isInstance);
    }

    /** The script without the statements that make or fill the kept tables. */
    List<Statement> without(List<Statement> script) {
        return script.stream()
                .filter(statement -> Declarers.isStanding(statement)
                        || Collections.disjoint(
                                Lineage.of(List.of(statement), names).tables(kind -> kind != TableUse.Kind.READ), kept))
                .toList();
    }

    /** A statement with a query could give other rows although its text is the same. */
    private static boolean onlyFills(TableUse use, Predicate<Statement> isUnchanged) {
        return isUnchanged.test(use.statement())
                && Children.all(use.statement(), Query.class).isEmpty();
    }
}
