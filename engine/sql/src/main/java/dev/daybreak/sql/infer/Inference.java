package dev.daybreak.sql.infer;

import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Map;

/**
 * Guesses the columns and types of the tables that a project's scripts use but nobody declares. What one script shows
 * can change how another is understood, so all are read in repeated passes: first until the columns stop changing, and
 * then until their types do.
 *
 * @param guesses the tables that are used and not declared, by name
 * @param created the tables and views that scripts create. Unlike the resolver, this also follows a statement with a
 *     mistake
 */
public record Inference(List<GuessedTable> guesses, Map<TableName, TableSchema> created) {
    /** Scripts that feed each other could add columns, or nest types, for ever. */
    private static final int MOST_NAME_PASSES = 200;

    private static final int MOST_TYPE_PASSES = 12;

    /**
     * @param scripts the statements of each file, with those that create a table ahead of its users where that is
     *     possible
     * @param stored the tables that exist already
     * @param declared where the project's Java and Python functions are found
     */
    public static Inference of(List<List<Statement>> scripts, ProjectNames names, Schemas stored, Schemas declared) {
        var tables = new Tables(names, stored, Undeclared.in(scripts, names, stored));
        var routines = new Routines(names, stored);
        scripts.forEach(script -> script.forEach(routines::beginStatement));
        var signatures = new Signatures(new UserSignatures(declared, stored));
        for (int pass = 0; pass < MOST_NAME_PASSES; pass++) {
            Object before = tables.outline();
            Choices choices = pass(scripts, tables, routines, signatures.consulted(false));
            if (tables.outline().equals(before) && !choices.makeTheBest()) {
                break;
            }
        }
        tables.drafts().forEach(Draft::forgetTypes);
        Object before = List.of();
        for (int pass = 0; pass < MOST_TYPE_PASSES; pass++) {
            pass(scripts, tables, routines, signatures);
            Object after = tables.drafts().stream().map(Draft::types).toList();
            if (after.equals(before)) {
                break;
            }
            before = after;
        }
        return new Inference(tables.drafts().stream().map(Draft::finish).toList(), tables.created());
    }

    private static Choices pass(
            List<List<Statement>> scripts, Tables tables, Routines routines, Signatures signatures) {
        var choices = new Choices();
        tables.beginPass();
        for (List<Statement> script : scripts) {
            tables.beginScript();
            var queries = new QueryWalk(tables, choices, signatures, routines, new Variables(), Map.of());
            script.forEach(new StatementWalk(queries, new BranchWalk(queries))::follow);
        }
        return choices;
    }
}
