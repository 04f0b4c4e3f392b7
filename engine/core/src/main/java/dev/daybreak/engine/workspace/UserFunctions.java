package dev.daybreak.engine.workspace;

import dev.daybreak.engine.udf.FunctionError;
import dev.daybreak.engine.udf.ResourceFiles;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The functions and resources of a transaction. Defining one again in the same way is no error, so a daily script may
 * carry its own definitions.
 */
record UserFunctions(Transaction transaction, WorkspaceOptions options) {

    private static final Logger LOG = LoggerFactory.getLogger(UserFunctions.class);

    /** What {@code ddl/} said about a function, if anything, when a statement defined it. */
    private record Overruled(Optional<UserFunction> declaration) {}

    /**
     * Finds a function that a statement has stored, or that {@code ddl/} declares. If both exist the stored one wins,
     * until somebody edits the declaration; the stored one is then dropped.
     */
    Optional<UserFunction> findFunction(String name) {
        Optional<UserFunction> stored = stored(name);
        Optional<UserFunction> declared = declared(name);
        if (stored.isEmpty() || declared.isEmpty()) {
            return stored.or(() -> declared);
        }
        Optional<Overruled> overruled = overruled(name);
        if (overruled.isEmpty()) {
            noteOverruled(name);
            if (!stored.equals(declared)) {
                LOG.warn(
                        "The stored function {} differed from its declaration under ddl/ before the upgrade, and stays"
                                + " as it is; to use the declared one, run DROP FUNCTION {}",
                        name,
                        name);
            }
        } else if (!overruled.get().declaration().equals(declared)) {
            forget(name);
            return declared;
        }
        return stored;
    }

    Optional<Resource> findResource(String name) {
        return transaction.object(ObjectKind.RESOURCE, key(name), Resource.class);
    }

    Set<TableName> functionNames() {
        Set<TableName> names = new TreeSet<>(transaction.names(ObjectKind.FUNCTION));
        options.declarations().functions().keySet().forEach(name -> names.add(key(name)));
        return names;
    }

    void create(Plan.CreateFunction plan) {
        UserFunction function = plan.function();
        define(
                ObjectKind.FUNCTION,
                function.name(),
                function,
                stored(function.name()),
                plan.replace(),
                "CREATE OR REPLACE");
        if (!overruled(function.name()).equals(Optional.of(new Overruled(declared(function.name()))))) {
            noteOverruled(function.name());
        }
    }

    void add(Plan.AddResource plan) {
        Resource resource = plan.resource();
        if (resource.kind() != Resource.Kind.TABLE) {
            // Kept relative, so that a project that is moved keeps working.
            Path file = new ResourceFiles(options.projectFolder()).locate(resource);
            String path = options.projectFolder()
                    .toAbsolutePath()
                    .normalize()
                    .relativize(file)
                    .toString();
            resource = new Resource(resource.name(), resource.kind(), path, resource.partition());
        }
        define(ObjectKind.RESOURCE, resource.name(), resource, findResource(resource.name()), plan.replace(), "-f");
    }

    void drop(Plan.DropFunction plan) {
        if (stored(plan.name()).isPresent()) {
            forget(plan.name());
        } else if (!plan.ifExists()) {
            String hint = findFunction(plan.name()).isPresent() ? " outside ddl/; remove it there" : "";
            throw new DaybreakException(ErrorCode.UNKNOWN_FUNCTION, "no function " + plan.name() + hint);
        }
    }

    void drop(Plan.DropResource plan) {
        if (findResource(plan.name()).isPresent()) {
            transaction.undefine(ObjectKind.RESOURCE, key(plan.name()));
        } else if (!plan.ifExists()) {
            throw new DaybreakException(
                    FunctionError.UNKNOWN_RESOURCE, "no resource " + plan.name() + " has been added");
        }
    }

    private <T extends Record> void define(
            ObjectKind kind, String name, T definition, Optional<T> present, boolean replace, String remedy) {
        if (present.equals(Optional.of(definition))) {
            return;
        }
        if (present.isPresent() && !replace) {
            throw new DaybreakException(
                    ErrorCode.ALREADY_EXISTS, name + " is already defined otherwise; use " + remedy);
        }
        transaction.define(kind, key(name), definition);
    }

    private Optional<UserFunction> stored(String name) {
        return transaction.object(ObjectKind.FUNCTION, key(name), UserFunction.class);
    }

    private Optional<UserFunction> declared(String name) {
        return options.declarations().functions().get(name) instanceof Definition.CreateFunction create
                ? Optional.of(UserFunction.of(create))
                : Optional.empty();
    }

    private Optional<Overruled> overruled(String name) {
        return transaction.object(ObjectKind.FUNCTION_DECLARATION, key(name), Overruled.class);
    }

    private void noteOverruled(String name) {
        transaction.define(ObjectKind.FUNCTION_DECLARATION, key(name), new Overruled(declared(name)));
    }

    private void forget(String name) {
        transaction.undefine(ObjectKind.FUNCTION, key(name));
        transaction.undefine(ObjectKind.FUNCTION_DECLARATION, key(name));
    }

    static TableName key(String name) {
        return new TableName("", name);
    }
}
