package dev.daybreak.engine.workspace;

import com.google.common.collect.Iterables;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Code;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Statement;
import java.util.List;
import java.util.Set;

/**
 * What a reader may run. A reader is somebody, such as a user of the query page, who may see published tables and
 * change nothing. Each rule lists what is allowed, so a new kind of statement or plan is refused until it is named
 * here.
 */
public final class ReaderRules {
    /** The code of every refusal by these rules. */
    public enum Refusal implements Code {
        READ_ONLY
    }

    /**
     * A Python or Java function runs with the server's rights and outside a query's limits. It was written for the
     * values that tasks give it, and might take a reader's for a path, an address or a command.
     */
    static final FunctionLoader NO_CODE = (function, schemas) -> {
        throw new DaybreakException(
                Refusal.READ_ONLY,
                function.name() + " is a Python or Java function, and a query here runs no such code;"
                        + " have a task store its results, or use daybreak sql");
    };

    /**
     * These change nothing but the meaning of the query that follows. No setting has a say over its limits or engine.
     */
    private static final Set<Class<? extends Statement>> PREPARING =
            Set.of(Command.SetOption.class, Command.AssignValue.class, Command.AssignTable.class, Command.Use.class);

    /** EXPLAIN is left out, since the engine's plan names the server's files. */
    private static final Set<Class<? extends Statement>> SHOWING = Set.of(
            Command.Select.class,
            Command.Read.class,
            Command.Describe.class,
            Command.DescribeFunction.class,
            Command.ShowObjects.class,
            Command.ShowPartitions.class,
            Command.ShowCreateTable.class);

    private static final Set<Class<? extends Plan>> HARMLESS =
            Set.of(Plan.Nothing.class, Plan.Query.class, Plan.ShowObjects.class, Plan.ShowPartitions.class);

    private ReaderRules() {}

    /** Refuses a script unless it is one query, after any settings and variables. It looks at no table. */
    public static void checkScript(List<Statement> script) {
        for (Statement statement : script) {
            if (!PREPARING.contains(statement.getClass()) && !SHOWING.contains(statement.getClass())) {
                throw notAQuery(statement);
            }
        }
        int query = Iterables.indexOf(script, statement -> SHOWING.contains(statement.getClass()));
        if (query < 0) {
            throw new DaybreakException(ErrorCode.INVALID_STATEMENT, Position.START, "there is no query to run");
        }
        if (query < script.size() - 1) {
            throw script.get(query + 1)
                    .error(ErrorCode.INVALID_STATEMENT, "one query runs at a time, and nothing may follow it");
        }
    }

    /** Whether a statement that {@link #checkScript} has let through shows names or definitions, and not data. */
    static boolean describes(Statement statement) {
        return !(statement instanceof Command.Select || statement instanceof Command.Read);
    }

    /** A plan has its views, functions and variables written out, so nothing can hide in those. */
    static void checkPlan(Statement statement, Plan plan, Schemas schemas) {
        if (!HARMLESS.contains(plan.getClass())) {
            throw notAQuery(statement);
        }
        for (Relation relation : plan.relations()) {
            for (Relation.Scan scan : Trees.scans(relation)) {
                if (schemas.findFiles(scan.table().name()).isPresent()) {
                    throw external(scan);
                }
            }
        }
    }

    static DaybreakException external(Relation.Scan scan) {
        return new DaybreakException(
                Refusal.READ_ONLY,
                scan.position(),
                scan.table().name() + " is an external table, and a query here reads only published tables;"
                        + " have a task load its rows, or use daybreak sql");
    }

    private static DaybreakException notAQuery(Statement statement) {
        return statement.error(
                Refusal.READ_ONLY,
                "only a SELECT, READ, DESC or SHOW runs here, after any SET statements and variables;"
                        + " for anything else, use daybreak sql");
    }
}
