package dev.daybreak.sql.infer;

import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.resolve.StoredFunctions;
import dev.daybreak.sql.resolve.Views;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Routine;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Looks up the SQL functions and the views with parameters that any script can call, whether a script creates them or
 * the warehouse has them. It also limits how far calls are followed, since a routine may call itself.
 */
final class Routines {
    /** A routine may call itself by mistake, and those that call each other twice over would take for ever. */
    private static final int MOST_NESTED = 32;

    private static final int MOST_CALLS_IN_A_STATEMENT = 500;

    private final ProjectNames names;
    private final Schemas stored;
    private final Map<String, Optional<Routine>> functions = new HashMap<>();
    private final Map<TableName, Optional<Definition.CreateView>> views = new HashMap<>();
    private int depth;
    private int calls;

    Routines(ProjectNames names, Schemas stored) {
        this.names = names;
        this.stored = stored;
    }

    /** Takes note of what the statement defines, if anything. */
    void beginStatement(Statement statement) {
        calls = 0;
        if (statement instanceof Definition.CreateFunction create) {
            functions.put(create.name().last(), Optional.ofNullable(create.routine()));
        } else if (statement instanceof Definition.CreateView view) {
            views.put(Lineage.table(view.name(), names), Optional.of(view));
        }
    }

    Optional<Routine> function(String name) {
        return functions.computeIfAbsent(name, absent -> StoredFunctions.find(name, stored));
    }

    Optional<Definition.CreateView> view(QualifiedName written) {
        return views.computeIfAbsent(
                Lineage.table(written, names),
                name -> stored.findView(name).filter(View::hasParameters).map(Views::definition));
    }

    /** What a routine's body gives, or empty past the limits. */
    <T> Optional<T> enter(Supplier<T> body) {
        if (depth == MOST_NESTED || calls == MOST_CALLS_IN_A_STATEMENT) {
            return Optional.empty();
        }
        calls++;
        depth++;
        T result = body.get();
        depth--;
        return Optional.of(result);
    }
}
