package dev.daybreak.project.validate;

import dev.daybreak.engine.udf.ResourceFiles;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Statement;
import java.nio.file.Path;
import java.util.List;

/**
 * Checks the files that {@code ADD} and {@code CREATE FUNCTION} name. It only warns, since the files may be different
 * by the time the task runs.
 */
record FunctionCheck(Path projectFolder, Schemas schemas) {

    List<Problem> warnings(Statement statement, Plan plan) {
        return faults(plan).stream()
                .map(fault -> statement.span().warning(fault.code(), fault.message()))
                .toList();
    }

    private List<Problem> faults(Plan plan) {
        try {
            if (plan instanceof Plan.AddResource add && add.resource().kind() != Resource.Kind.TABLE) {
                new ResourceFiles(projectFolder).locate(add.resource());
            }
            return plan instanceof Plan.CreateFunction create
                            && !create.function().isSql()
                    ? schemas.functionLoader().inspect(create.function(), schemas)
                    : List.of();
        } catch (DaybreakException broken) {
            return List.of(broken.problem());
        }
    }
}
