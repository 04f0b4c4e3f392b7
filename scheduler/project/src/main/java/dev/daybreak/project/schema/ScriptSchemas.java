package dev.daybreak.project.schema;

import dev.daybreak.sql.declare.DeclarationRule;
import dev.daybreak.sql.declare.Declarers;
import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.declare.Verdict;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Resolves one script's statements on schemas alone, and follows its declarations as a run would. */
public final class ScriptSchemas {
    private final Declarers declarers;
    private final Stored stored;
    private final Resolver resolver;
    private final Schemas schemas;
    private final BiConsumer<TableName, Verdict> verdicts;
    private final Set<TableName> stated = new HashSet<>();

    /** @param verdicts is told each decision about a table or view that exists */
    ScriptSchemas(
            Declarers declarers,
            Stored stored,
            Resolver resolver,
            Schemas schemas,
            BiConsumer<TableName, Verdict> verdicts) {
        this.declarers = declarers;
        this.stored = stored;
        this.resolver = resolver;
        this.schemas = schemas;
        this.verdicts = verdicts;
    }

    /**
     * The plan is the caller's to apply. A refused declaration counts as if its remedy had been run, so that the statements
     * after it do not repeat the error in other words.
     */
    public Plan resolve(Statement statement) {
        Optional<TableName> declared = declarers
                .createdBy(statement)
                .filter(name -> Declarers.isStanding(statement) || !declarers.isFromTask(statement))
                .filter(stated::add);
        if (declared.isEmpty() || Shape.of(schemas, declared.get()).isUnknown()) {
            return resolver.resolve(statement, schemas);
        }
        TableName name = declared.get();
        Remembered remembered =
                stored.memory().apply(name).orElse(stored.has(name) ? Remembered.INHERITED : Remembered.NEW);
        DeclarationRule rule = new DeclarationRule(statement, declarers, remembered, stored::has);
        Shape present = Shape.of(schemas, name);
        Verdict verdict = stored.has(name)
                ? rule.decide(present, () -> creation(statement))
                : rule.decideAfterAnother(present, () -> creation(statement));
        verdicts.accept(name, verdict);
        return verdict.next().map(Shape::creation).orElseGet(Plan.Nothing::new);
    }

    private Shape creation(Statement statement) {
        return Shape.createdBy(resolver.creation(statement, schemas));
    }
}
