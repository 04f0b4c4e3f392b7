package dev.daybreak.engine.workspace;

import com.google.common.collect.Maps;
import dev.daybreak.sql.declare.Declarers;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a project says that its tables, views and functions are.
 *
 * @param relations the CREATE statements of {@code ddl/}, each followed when its object is used
 * @param functions those of {@code ddl/}
 * @param planned the tables and views as they are once every task has run
 */
public record Declarations(
        Map<TableName, Statement> relations, Map<String, Statement> functions, Declarers declarers, Schemas planned) {
    public static final Declarations NONE = of(List.of(), ProjectNames.NONE);

    /** Those of a {@code ddl/} folder without any task. */
    public static Declarations of(List<Statement> ddl, ProjectNames names) {
        return of(ddl, names, new Declarers(names, ddl, List.of()), new DeclaredSchemas());
    }

    /** As if {@code ddl/} said nothing about some tables and views. */
    public Declarations without(Set<TableName> names) {
        return new Declarations(
                Maps.filterKeys(relations, name -> !names.contains(name)), functions, declarers, planned);
    }

    /** Indexes the statements; do this once for each version of a project. */
    public static Declarations of(List<Statement> ddl, ProjectNames names, Declarers declarers, Schemas planned) {
        Map<TableName, Statement> relations = new HashMap<>();
        Map<String, Statement> functions = new HashMap<>();
        for (Statement statement : ddl) {
            declarers.createdBy(statement).ifPresent(name -> relations.putIfAbsent(name, statement));
            if (statement instanceof Definition.CreateFunction function) {
                functions.putIfAbsent(names.table(function.name().toString()).name(), statement);
            }
        }
        return new Declarations(Map.copyOf(relations), Map.copyOf(functions), declarers, planned);
    }
}
