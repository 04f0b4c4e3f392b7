package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.sql.declare.DeclarationRule;
import dev.daybreak.sql.declare.Declarers;
import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.declare.Verdict;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.TableChange;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Alteration;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates or alters tables and views so that they match their CREATE statements, which lets a user change a table by
 * editing its declaration. A task's own statement is applied when the script reaches it, and one under {@code ddl/}
 * when its table or view is first used. {@link DeclarationRule} decides which changes that takes.
 */
final class DeclaredObjects {
    private static final Logger LOG = LoggerFactory.getLogger(DeclaredObjects.class);

    private final Transaction transaction;
    private final WorkspaceOptions options;
    private final Declarers declarers;
    private final DeclarationMemory memory;
    private final Supplier<Resolver> resolvers;
    private final Consumer<Plan> runner;
    /** The names whose declaration under {@code ddl/} has been applied, or is not to be. */
    private final Set<TableName> settled = new HashSet<>();
    /** The names that the script itself has declared. Only the first CREATE of each counts as a declaration. */
    private final Set<TableName> stated = new HashSet<>();
    /** Raised again at each use, so that the old definition never stands in for one that could not be followed. */
    private final Map<TableName, Problem> failures = new HashMap<>();

    private final Map<TableName, Problem> refusals = new HashMap<>();
    private final List<Problem> warnings = new ArrayList<>();
    private @Nullable Statement current;

    /** @param resolvers gives a resolver without the script's settings and variables */
    DeclaredObjects(
            Transaction transaction, WorkspaceOptions options, Supplier<Resolver> resolvers, Consumer<Plan> runner) {
        this.transaction = transaction;
        this.options = options;
        this.declarers = options.declarations().declarers();
        this.memory = new DeclarationMemory(transaction, declarers);
        this.resolvers = resolvers;
        this.runner = runner;
    }

    /** Resolves the script's next statement, whose plan the caller must then run. */
    Plan plan(Statement statement, Resolver resolver, Schemas schemas) {
        current = statement;
        if (statement instanceof Definition.CreateTable create && !create.ifNotExists() && !create.temporary()) {
            settled.add(nameOf(create.name()));
        } else if (statement instanceof Definition.Alter alter
                && alter.alteration() instanceof Alteration.Rename rename) {
            String namespace = rename.to().parts().size() == 1
                    ? nameOf(alter.name()).namespace()
                    : nameOf(rename.to()).namespace();
            settled.add(new TableName(namespace, nameOf(rename.to()).name()));
        }
        Plan plan;
        if (statement instanceof Definition.CreateFunction create && declarers.decides(create)) {
            plan = new Plan.CreateFunction(UserFunction.of(create), true);
        } else if (isFirstDeclaration(statement)) {
            beforeUse(declarers.createdBy(statement).orElseThrow(), schemas);
            plan = follow(statement, resolver, schemas, refusal -> {
                throw new DaybreakException(refusal);
            });
        } else {
            plan = resolver.resolve(statement, schemas);
        }
        memory.note(plan);
        return plan;
    }

    /** Follows what {@code ddl/} says about a name. A table that the script has dropped stays dropped. */
    void beforeUse(TableName name, Schemas schemas) {
        Statement declaration = options.declarations().relations().get(name);
        if (declaration == null
                || memory.wasRemoved(name)
                || transaction.temporary().contains(name)) {
            return;
        }
        if (!settled.contains(name) && !isLeftAsItIs(name)) {
            settled.add(name);
            try {
                runner.accept(follow(declaration, resolvers.get(), schemas, refusal -> refusals.put(name, refusal)));
            } catch (DaybreakException e) {
                failures.put(name, e.problem().locatedAt(declaration.span().path(), declaration.position()));
                throw e.locatedAt(declaration.span().path(), declaration.position());
            }
        }
        if (failures.containsKey(name)) {
            throw new DaybreakException(failures.get(name));
        }
        if (refusals.containsKey(name) && needsItsDeclaration(name)) {
            throw new DaybreakException(refusals.get(name));
        }
    }

    /** What another task is to create under a name that is free, if the running script is a task's. */
    Shape awaited(TableName name) {
        boolean awaited = current != null
                && declarers.isFromTask(current)
                && declarers.isCreatedOutside(current.span().path(), name)
                && !memory.wasRemoved(name)
                && shape(name).isUnknown();
        return awaited ? Shape.of(options.declarations().planned(), name) : Shape.UNKNOWN;
    }

    boolean hasExisted(TableName name) {
        return memory.of(name).isPresent();
    }

    /** Adds what was learned to the transaction. */
    void finish() {
        memory.store();
        warnings.forEach(warning -> LOG.warn("{}", warning));
    }

    private Plan follow(Statement declaration, Resolver resolver, Schemas schemas, Consumer<Problem> onRefusal) {
        TableName name = declarers.createdBy(declaration).orElseThrow();
        Shape present = shape(name);
        DeclarationRule rule = new DeclarationRule(
                declaration,
                declarers,
                memory.of(name).orElse(Remembered.INHERITED),
                other -> !shape(other).isUnknown());
        if (present.isUnknown()) {
            Plan creation = resolver.creation(declaration, schemas);
            memory.learn(name, rule.afterCreating(Shape.createdBy(creation)));
            return creation;
        }
        Verdict verdict = rule.decide(present, () -> Shape.createdBy(resolver.creation(declaration, schemas)));
        if (verdict.refusal().isPresent()) {
            onRefusal.accept(verdict.refusal().get());
            return new Plan.Nothing();
        }
        verdict.problem().ifPresent(warnings::add);
        memory.learn(name, verdict.remembered());
        return verdict.next().map(next -> change(name, present, next)).orElseGet(Plan.Nothing::new);
    }

    private Plan change(TableName name, Shape present, Shape next) {
        if (present.holdsRows()) {
            return new Plan.Alter(name, new TableChange.Redefine(next.table().orElseThrow(), Map.of()));
        }
        runner.accept(new Plan.Drop(name, present.view().isPresent()));
        return next.creation();
    }

    private boolean isFirstDeclaration(Statement statement) {
        return Declarers.isStanding(statement)
                && declarers.isFromTask(statement)
                && !transaction
                        .temporary()
                        .contains(declarers.createdBy(statement).orElseThrow())
                && stated.add(declarers.createdBy(statement).orElseThrow());
    }

    /**
     * Whether an existing table or view is to be used without applying its declaration. ALTER and DROP must see it as
     * it is stored, since they are how a user gets past a refused declaration. SHOW TABLES needs only names. And a
     * caller that runs no statement, such as the status page, should not cause rows to be converted.
     */
    private boolean isLeftAsItIs(TableName name) {
        Shape present = shape(name);
        if (present.isUnknown()) {
            return false;
        }
        if (current == null) {
            return present.holdsRows();
        }
        return current instanceof Command.ShowObjects
                || (current instanceof Definition.Alter alter
                        && nameOf(alter.name()).equals(name))
                || (current instanceof Definition.Drop drop
                        && nameOf(drop.name()).equals(name));
    }

    /** A person may still read a table whose declaration is refused, to look at it or to copy it. */
    private boolean needsItsDeclaration(TableName name) {
        return current != null
                && !isLeftAsItIs(name)
                && (declarers.isFromTask(current)
                        || Lineage.of(List.of(current), options.names())
                                .tables(TableUse.Kind::writesRows)
                                .contains(name));
    }

    private Shape shape(TableName name) {
        return DeclarationMemory.shapeIn(transaction, name);
    }

    private TableName nameOf(QualifiedName name) {
        return Lineage.table(name, options.names());
    }
}
