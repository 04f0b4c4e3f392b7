package dev.daybreak.sql.advice;

import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.Statement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Advises on one script. Show it each statement in order, then ask for the {@link #advice}. Not thread-safe. */
public final class Advisor {
    private static final List<Function<InspectedStatement, Stream<Problem>>> RULES = List.of(
            ScanAdvice::find,
            LateFilterAdvice::find,
            MapJoinAdvice::find,
            SubqueryAdvice::find,
            StringAggregateAdvice::find,
            WindowAdvice::find,
            GlobalAggregateAdvice::find,
            GroupKeyAdvice::find,
            ColumnOrderAdvice::find);

    private final TaskFacts task;
    private final RerunAdvice reruns;
    private final Set<Problem> found = new LinkedHashSet<>();

    public Advisor(TaskFacts task) {
        this.task = task;
        this.reruns = new RerunAdvice(task);
    }

    /**
     * @param plan {@link Plan.Unchecked} where the statement's tables are not all known; what can be told from its
     *     syntax is still advised on
     * @param schemas as they are before the statement
     */
    public void inspect(Statement statement, Plan plan, Schemas schemas, Settings settings) {
        InspectedStatement subject = new InspectedStatement(statement, plan, schemas, settings, task, reruns::isFresh);
        RULES.forEach(rule -> rule.apply(subject).forEach(found::add));
        reruns.note(statement, schemas);
    }

    /** The tables that the statements so far use. Each is taken alone, so no use counts as conditional. */
    public Lineage lineage() {
        return reruns.lineage();
    }

    /** Warnings, in the order of their positions. */
    public List<Problem> advice() {
        return Stream.concat(found.stream(), reruns.find())
                .sorted(Problem.READING_ORDER)
                .toList();
    }
}
