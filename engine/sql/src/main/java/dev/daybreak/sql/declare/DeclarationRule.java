package dev.daybreak.sql.declare;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides whether a CREATE statement has been edited since it last took effect, and if so, whether the stored table or
 * view can follow it. The rule only returns a {@link Verdict}; the caller applies the change or reports the refusal.
 */
public final class DeclarationRule {
    private final Statement statement;
    private final Declarers project;
    private final Remembered remembered;
    private final Predicate<TableName> taken;
    private final TableName name;
    private final String declarer;
    private final Map<String, Declaration> others;
    /**
     * The declarer whose remembered statement this one is compared with. That is its own, or else one that no longer
     * declares the name, as after a task was renamed or the statement moved.
     */
    private final Optional<String> predecessor;

    private final Optional<Declaration> before;

    /**
     * @param statement a CREATE TABLE or CREATE VIEW, of a task or under {@code ddl/}
     * @param taken the names that a remedy must not use for a copy
     */
    public DeclarationRule(Statement statement, Declarers project, Remembered remembered, Predicate<TableName> taken) {
        this.taken = taken;
        this.statement = statement;
        this.project = project;
        this.remembered = remembered;
        this.name = project.createdBy(statement).orElseThrow();
        this.declarer = project.declarerOf(statement);
        this.others = remembered.declarations();
        this.predecessor = others.containsKey(declarer) ? Optional.of(declarer) : vanishedDeclarer();
        this.before = predecessor.map(others::remove);
        others.keySet().removeIf(other -> !project.stillDeclares(other, name));
    }

    /** What to remember once the statement has created its table or view. */
    public Remembered afterCreating(Shape created) {
        boolean known = before.filter(
                        last -> last.isRestatedBy(statement) && last.shape().meansTheSameAs(created))
                .isPresent();
        return (known ? unchanged().remembered() : noting(Declaration.of(statement, created))).complete();
    }

    /**
     * @param present what the name stands for now
     * @param resolution gives what the statement would create; it is not asked where the text settles the matter.
     *     If validation cannot work that out, nothing changes.
     */
    public Verdict decide(Shape present, Supplier<Shape> resolution) {
        return decide(present, resolution, !others.isEmpty());
    }

    /** The same for what is not stored yet, and would have been created by another statement of the project. */
    public Verdict decideAfterAnother(Shape present, Supplier<Shape> resolution) {
        return decide(present, resolution, true);
    }

    private Verdict decide(Shape present, Supplier<Shape> resolution, boolean shared) {
        boolean restated = before.filter(last -> last.isRestatedBy(statement)).isPresent();
        Optional<Shape> resolved = restated ? resolvedAgain(present, resolution) : Optional.of(resolution.get());
        if (resolved.filter(shape -> !shape.isUnknown()).isEmpty()) {
            return unchanged();
        }
        Shape declared = resolved.get();
        if (declared.holdsRows() && present.holdsRows() && hasOtherRows()) {
            return refusing(
                    declared,
                    "it holds the rows of the query that created it, and that has changed",
                    Remedy.settingAside(name, taken));
        }
        if (before.isPresent()) {
            return before.get().shape().meansTheSameAs(declared) && (restated || !isFromQuery())
                    ? unchanged()
                    : changing(present, declared, false);
        }
        if (present.meansTheSameAs(declared)
                || others.values().stream().anyMatch(other -> other.shape().meansTheSameAs(declared))) {
            return leaving(declared, Optional.empty());
        }
        if (remembered.inherited()) {
            return leaving(declared, Optional.of(foundAtUpgrade(present, declared)));
        }
        return changing(present, declared, shared);
    }

    /**
     * The same words mean something else once the columns behind a view's {@code *}, or those of the model of a LIKE,
     * have changed. A view that was replaced by hand is not the declaration's any longer.
     */
    private Optional<Shape> resolvedAgain(Shape present, Supplier<Shape> resolution) {
        boolean followsOthers = statement instanceof Definition.CreateTable table
                ? table.like() != null
                : statement.span().text().chars().anyMatch(letter -> letter == '*' || letter == '`')
                        && before.orElseThrow().shape().hasTheQueryOf(present);
        try {
            return followsOthers ? Optional.of(resolution.get()) : Optional.empty();
        } catch (DaybreakException sourceIsGone) {
            // What exists does not need its model, and a broken view fails where it is read.
            return Optional.empty();
        }
    }

    private boolean isFromQuery() {
        return statement instanceof Definition.CreateTable table && table.query() != null;
    }

    private boolean hasOtherRows() {
        return !project.isWrittenAfterCreation(name)
                && before.filter(last -> last.isFilledOtherwiseThan(statement)).isPresent();
    }

    /** @param joining whether this is a first declaration of what others declare already */
    private Verdict changing(Shape present, Shape declared, boolean joining) {
        if (present.holdsRows() && declared.holdsRows()) {
            TableSchema stored = present.table().orElseThrow();
            TableDrift drift = new TableComparison(
                            before.flatMap(last -> last.shape().table()),
                            declared.table().orElseThrow(),
                            stored,
                            joining)
                    .drift();
            return drift.objections().isEmpty()
                    ? becoming(present, Shape.of(drift.wanted()), declared)
                    : refusing(
                            Shape.of(drift.wanted()), String.join(", ", drift.objections()), Remedy.of(drift, taken));
        }
        if (present.holdsRows()) {
            return refusing(
                    declared,
                    "it is a table with rows of its own, not " + kindOf(declared),
                    Remedy.settingAside(name, taken));
        }
        if (joining) {
            return leaving(
                    declared,
                    Optional.of(warning("the project declares " + name + " in two ways, and the other one was first;"
                            + " declare it once, under ddl/")));
        }
        return becoming(present, declared, declared);
    }

    private Problem foundAtUpgrade(Shape present, Shape declared) {
        Remedy remedy;
        if (present.holdsRows() && declared.holdsRows()) {
            remedy = Remedy.of(
                    new TableComparison(
                                    present.table(),
                                    declared.table().orElseThrow(),
                                    present.table().orElseThrow(),
                                    false)
                            .drift(),
                    taken);
        } else {
            remedy = present.holdsRows() ? Remedy.settingAside(name, taken) : Remedy.replacing(name, present, declared);
        }
        return warning("the stored " + name + " differed from this declaration before the upgrade, and stays as it is,"
                + " as if it had been altered by hand" + remedy.asAdvice());
    }

    private Verdict unchanged() {
        boolean moved = predecessor.filter(last -> !last.equals(declarer)).isPresent();
        return new Verdict(Optional.empty(), moved ? noting(before.orElseThrow()) : remembered, Optional.empty());
    }

    private Verdict leaving(Shape declared, Optional<Problem> warning) {
        return new Verdict(Optional.empty(), noting(Declaration.of(statement, declared)), warning);
    }

    private Verdict becoming(Shape present, Shape next, Shape declared) {
        return new Verdict(
                Optional.of(next).filter(shape -> !shape.meansTheSameAs(present)),
                noting(Declaration.of(statement, declared)),
                Optional.empty());
    }

    private Verdict refusing(Shape next, String why, Remedy remedy) {
        String message = name + " cannot follow this declaration: " + why + remedy.asAdvice();
        return new Verdict(
                Optional.of(next),
                remembered,
                Optional.of(place().error(DriftCode.SCHEMA_DRIFT, message).problem()));
    }

    private Remembered noting(Declaration declaration) {
        return predecessor
                .filter(last -> !last.equals(declarer))
                .map(last -> remembered.with(last, Optional.empty()))
                .orElse(remembered)
                .with(declarer, Optional.of(declaration));
    }

    /**
     * A declarer that no longer declares the name. Of several, one with the same statement is the likeliest
     * predecessor.
     */
    private Optional<String> vanishedDeclarer() {
        List<Map.Entry<String, Declaration>> vanished = others.entrySet().stream()
                .filter(other -> !project.stillDeclares(other.getKey(), name))
                .toList();
        return vanished.stream()
                .filter(other -> other.getValue().isRestatedBy(statement))
                .findFirst()
                .or(() -> vanished.stream().findFirst())
                .map(Map.Entry::getKey);
    }

    private Problem warning(String message) {
        return place().warning(DriftCode.SCHEMA_DRIFT, message);
    }

    private Span place() {
        return Declarers.nameIn(statement).orElseThrow().span();
    }

    private static String kindOf(Shape shape) {
        return shape.view().isPresent() ? "a view" : "an external table";
    }
}
