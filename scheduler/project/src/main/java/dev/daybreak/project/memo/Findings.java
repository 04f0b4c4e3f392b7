package dev.daybreak.project.memo;

import dev.daybreak.sql.plan.Lists;
import dev.daybreak.sql.problem.Problem;
import java.util.List;

/**
 * What checking some statements has found.
 *
 * @param undefinedTables one problem for each table that nothing is known to create
 */
public record Findings(List<Problem> problems, List<Problem> undefinedTables) {

    public Findings {
        problems = List.copyOf(problems);
        undefinedTables = List.copyOf(undefinedTables);
    }

    /** @param allLoaded if not, undefined tables are left out, since a script with errors may be the one that creates them */
    public List<Problem> toReport(boolean allLoaded) {
        return allLoaded ? Lists.joined(undefinedTables, problems) : problems;
    }
}
