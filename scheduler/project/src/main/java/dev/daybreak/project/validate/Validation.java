package dev.daybreak.project.validate;

import dev.daybreak.sql.problem.Problem;
import java.util.List;
import java.util.SortedSet;

/**
 * What checking a project has found.
 *
 * @param problems those of loading too, in reading order
 * @param invalid the tasks that have errors or use a declaration that has, and their descendants
 */
public record Validation(List<Problem> problems, SortedSet<String> invalid) {
    public List<Problem> errors() {
        return problems.stream().filter(Problem::isError).toList();
    }
}
