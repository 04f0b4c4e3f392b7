package dev.daybreak.scheduler.trial;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.survey.Survey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.infer.GuessedTable;
import dev.daybreak.sql.infer.Inference;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.CreateStatements;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.resolve.Views;
import dev.daybreak.sql.syntax.Alteration;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Creates empty tables for a script in a trial without rows ({@link EmptyTrials}), so that the script is not blamed for
 * tables that are missing through no fault of its own. Those are the tables whose creator has failed or comes later in
 * a cycle, and those with a date in their name, which {@code ddl/} cannot declare.
 */
final class StandIns {
    private static final int MOST_NAMED = 3;

    private final Project project;
    private final Survey survey;
    private final Set<TableName> inDdl;
    private final Supplier<Inference> inference;
    private final Set<TableName> made = new HashSet<>();

    StandIns(Project project, Survey survey, Schemas stored) {
        this.project = project;
        this.survey = survey;
        this.inDdl = Lineage.of(project.ddl(), project.config().names()).tables(TableUse.Kind::creates);
        this.inference = Suppliers.memoize(() -> survey.infer(stored));
    }

    /**
     * Notes the tables that a script has created. If one is missing later, it was really dropped, and gets no stand-in.
     */
    void noteSuccess(List<Statement> script) {
        Lineage lineage = Lineage.of(script, project.config().names());
        made.addAll(Sets.difference(lineage.tables(TableUse.Kind::creates), lineage.privateTables()));
    }

    /** Creates the tables, and returns the statements that take them away again. */
    List<Statement> setUp(Workspace workspace, BoundTask task, List<Statement> script, Consumer<String> remarks) {
        Lineage lineage = Lineage.of(script, project.config().names());
        List<TableName> lent = new ArrayList<>();
        lend(workspace, task, lineage, new HashSet<>(inDdl), lent);
        if (!lent.isEmpty()) {
            remarks.accept("with a stand-in for " + Wording.list(lent, MOST_NAMED));
        }
        Set<TableName> replaced = lineage.tables(TableUse.Kind::creates);
        return lent.stream()
                .filter(table -> !replaced.contains(table))
                .map(table -> "DROP %s IF EXISTS %s"
                        .formatted(
                                workspace.schemas().findView(table).isPresent() ? "VIEW" : "TABLE",
                                CreateStatements.spelled(table)))
                .flatMap(drop -> Parser.parse(SourceText.of("", drop)).statements().stream())
                .toList();
    }

    private void lend(Workspace workspace, BoundTask task, Lineage lineage, Set<TableName> seen, List<TableName> lent) {
        for (TableUse use : lineage.uses()) {
            TableName table = use.table();
            boolean needed = seen.add(table) && !use.kind().creates() && use.kind() != TableUse.Kind.DROP;
            if (!needed
                    || made.contains(table)
                    || !Shape.of(workspace.schemas(), table).isUnknown()) {
                continue;
            }
            Optional<View> view =
                    project.knownTables().schemas().findView(table).filter(View::hasParameters);
            if (view.isPresent()) {
                // No table can take arguments, so the view itself is lent.
                Statement create = Views.definition(view.get());
                lend(
                        workspace,
                        task,
                        Lineage.of(List.of(create), project.config().names()),
                        seen,
                        lent);
                workspace.execute(create);
                lent.add(table);
            } else {
                standInFor(table, task).ifPresent(schema -> {
                    workspace.fixtures().create(asNeededBy(lineage, table, schema));
                    lent.add(table);
                });
            }
        }
    }

    private Optional<TableSchema> standInFor(TableName table, BoundTask task) {
        TableName template = task.template(table);
        TableName sample = task.task().tables().uses().containsKey(template)
                ? survey.onSampleDate(task.task()).realName(template)
                : table;
        return project.knownTables()
                .schemas()
                .find(sample)
                .or(() -> Optional.ofNullable(inference.get().created().get(sample)))
                .filter(schema -> project.knownTables().isCreated(sample))
                .or(() -> inference.get().guesses().stream()
                        .filter(guess -> guess.schema().name().equals(sample) && survey.hasDateInName(guess))
                        .map(GuessedTable::schema)
                        .findFirst());
    }

    /** The schemas are those after every script, so the columns that this one is about to add are taken out. */
    private static TableSchema asNeededBy(Lineage script, TableName table, TableSchema schema) {
        List<Column> columns = new ArrayList<>(schema.columns());
        for (TableUse use : script.uses()) {
            if (use.table().equals(table)
                    && use.statement() instanceof Definition.Alter alter
                    && alter.alteration() instanceof Alteration.AddColumns add) {
                add.columns()
                        .forEach(added -> columns.removeIf(
                                column -> column.name().equals(added.name().value())));
            }
        }
        return new TableSchema(table, columns, schema.partitionColumns());
    }
}
