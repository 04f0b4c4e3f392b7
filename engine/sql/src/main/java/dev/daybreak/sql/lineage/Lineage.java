package dev.daybreak.sql.lineage;

import dev.daybreak.sql.syntax.Branching;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The tables that a script uses, in the order in which it does: a statement's reads come before its writes. */
public record Lineage(List<TableUse> uses) {
    public Lineage {
        uses = List.copyOf(uses);
    }

    public static Lineage of(Script script, ProjectNames names) {
        return of(script.statements(), names);
    }

    public static Lineage of(List<Statement> statements, ProjectNames names) {
        List<TableUse> uses = new ArrayList<>();
        int openIfs = 0;
        for (Statement statement : statements) {
            uses.addAll(UseFinder.uses(statement, names, openIfs > 0));
            openIfs += statement instanceof Branching.If ? 1 : statement instanceof Branching.EndIf ? -1 : 0;
        }
        return new Lineage(uses);
    }

    /**
     * The uses of those statements that can create, alter or drop a table. It spares walking the queries of the others
     * where only these changes matter.
     */
    public static Lineage ofDefinitions(Script script, ProjectNames names) {
        return of(
                script.statements().stream()
                        .filter(statement -> statement instanceof Definition || statement instanceof Write.Clone)
                        .toList(),
                names);
    }

    /** The table that a name in a script means. */
    public static TableName table(QualifiedName name, ProjectNames names) {
        return names.table(name.toString());
    }

    public Set<TableName> tables(Predicate<TableUse.Kind> kinds) {
        Set<TableName> tables = new LinkedHashSet<>();
        uses.stream().filter(use -> kinds.test(use.kind())).forEach(use -> tables.add(use.table()));
        return tables;
    }

    /** The uses that give a project and a schema besides the name, unless these only mean the project's own tables. */
    public List<TableUse> namedInFull() {
        return uses.stream()
                .filter(use -> use.name().parts().size() == 3
                        && !use.table().namespace().isEmpty())
                .toList();
    }

    /** The temporary tables, and those that the script creates and in the end drops. No other task can see them. */
    public Set<TableName> privateTables() {
        Set<TableName> created = new HashSet<>();
        Set<TableName> gone = new LinkedHashSet<>();
        for (TableUse use : uses) {
            if (use.kind().creates()
                    && use.statement() instanceof Definition.CreateTable create
                    && create.temporary()) {
                gone.add(use.table());
            } else if (use.kind().creates()) {
                created.add(use.table());
                gone.remove(use.table());
            } else if (use.kind() == TableUse.Kind.DROP && created.contains(use.table())) {
                gone.add(use.table());
            }
        }
        return gone;
    }
}
