package dev.daybreak.project.schema;

import dev.daybreak.sql.declare.Declarers;
import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.declare.Verdict;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Works out the schemas of a project's tables without a run, by applying the statements under {@code ddl/} and then the
 * DDL of each task, parents first. A table with a date in its name is known by the name that it has on the sample date.
 * A wrong statement is passed over here, and left for validation or the run to report. Immutable once built.
 */
public final class KnownTables {
    /**
     * A declaration that does not fit what exists.
     *
     * @param inDdl whether it lies under {@code ddl/}, and so concerns every task that uses the table
     */
    public record Drift(TableName table, Problem problem, boolean inDdl) {}

    private final ProjectNames names;
    private final Supplier<Resolver> resolvers;
    private final FunctionLoader functions;
    private final List<Statement> ddl;
    private final Stored stored;
    private final Declarers declarers;
    private final Guesses guesses;
    private final DeclaredSchemas all;
    private final WatchedSchemas sharedView;
    private final Map<String, Lookups> lookups = new HashMap<>();
    private final Set<TableName> created = new HashSet<>();
    private final Set<TableName> followed = new HashSet<>();
    private final List<Drift> drifts = new ArrayList<>();
    private final Map<TableName, Remembered> inherited = new HashMap<>();

    /** By task, the tables that it changes, as they were before. */
    private final Map<String, Map<TableName, Shape>> before = new HashMap<>();

    /** Views of {@code ddl/} by the table that they wait for. */
    private final Map<TableName, List<Statement>> waiting = new LinkedHashMap<>();

    /** Statements of {@code ddl/} that did not resolve. A task may yet add the column that they miss. */
    private final List<Statement> failed = new ArrayList<>();

    /** @param scripts by task, parents first */
    public KnownTables(
            ProjectNames names,
            Supplier<Resolver> resolvers,
            FunctionLoader functions,
            List<Statement> ddl,
            Map<String, Script> scripts) {
        this(names, resolvers, functions, ddl, scripts, Stored.nothing());
    }

    private KnownTables(
            ProjectNames names,
            Supplier<Resolver> resolvers,
            FunctionLoader functions,
            List<Statement> ddl,
            Map<String, Script> scripts,
            Stored stored) {
        this.names = names;
        this.resolvers = resolvers;
        this.functions = functions;
        this.ddl = ddl;
        this.stored = stored;
        this.declarers = new Declarers(names, ddl, scripts.values());
        this.guesses = new Guesses(ddl, names);
        this.all = new DeclaredSchemas(stored.schemas(), functions);
        this.sharedView = new WatchedSchemas(all);
        declareFunctions(ddl);
        ddl.forEach(this::declare);
        scripts.forEach(this::follow);
        followed.addAll(declarers.created());
        List.copyOf(waiting.keySet()).forEach(this::wake);
        List.copyOf(failed).forEach(this::declare);
    }

    /**
     * What the same project makes of a warehouse's tables.
     *
     * @param scripts by task, parents first
     */
    public KnownTables over(Stored warehouse, Map<String, Script> scripts) {
        return new KnownTables(names, resolvers, functions, ddl, scripts, warehouse);
    }

    /** As they are once every task has run. */
    public Schemas schemas() {
        return new Overlay(all, Map.of());
    }

    /**
     * As a task finds them, without the effect of its own DDL.
     *
     * @param sampleNames for each dated table of the instance, the name that it has on the sample date
     */
    public Schemas seenBy(String task, Map<TableName, TableName> sampleNames) {
        Map<TableName, Shape> differing = new HashMap<>(before.getOrDefault(task, Map.of()));
        Schemas onSampleDate = new Overlay(all, Map.copyOf(differing));
        sampleNames.forEach((real, sample) ->
                differing.put(real, Shape.of(onSampleDate, sample).named(real)));
        return new Overlay(all, differing);
    }

    /** For going through a script again. What is decided about its declarations is in {@link #drifts} already. */
    public ScriptSchemas replay(Resolver resolver, DeclaredSchemas schemas) {
        return new ScriptSchemas(declarers, stored, resolver, schemas, (table, verdict) -> {});
    }

    /** Whether some statement of the project creates it, even one whose columns cannot be worked out. */
    public boolean isCreated(TableName table) {
        return created.contains(table);
    }

    /** What a task's definitions were worked out from. */
    public Lookups lookupsOf(String task) {
        return lookups.getOrDefault(task, Lookups.NONE);
    }

    /** The same for the definitions that any task may rely on: those under {@code ddl/}, and all functions and resources. */
    public Lookups sharedLookups() {
        return sharedView.lookups();
    }

    /** The statements of a script that can change what is known of the tables. No other statement of it has a say here. */
    public static List<Statement> definitionsIn(Script script) {
        return script.statements().stream().noneMatch(Definition.class::isInstance)
                ? List.of()
                : script.statements().stream()
                        .filter(KnownTables::bearsOnSchemas)
                        .toList();
    }

    /** The tables and views that a script creates or alters. */
    public static Set<TableName> definedIn(Lineage lineage) {
        return lineage.tables(kind -> kind.creates() || kind == TableUse.Kind.ALTER);
    }

    public Guesses guesses() {
        return guesses;
    }

    public Declarers declarers() {
        return declarers;
    }

    public List<Drift> drifts() {
        return List.copyOf(drifts);
    }

    /** The declared tables and views that an earlier release left, and that have not been taken over. */
    public Set<TableName> inherited() {
        return Set.copyOf(inherited.keySet());
    }

    /** What to remember about a table that an earlier release left, so that the declarations count as unchanged. */
    public Remembered startingPoint(TableName table) {
        return inherited.getOrDefault(table, Remembered.NEW).complete();
    }

    private void declare(Statement statement) {
        Lineage lineage = Lineage.of(List.of(statement), names);
        for (TableName table : lineage.tables(TableUse.Kind::creates)) {
            created.add(table);
            Optional<TableName> unsettled = lineage.tables(kind -> kind == TableUse.Kind.READ).stream()
                    .filter(source -> Shape.of(sharedView, source).isUnknown()
                            || (declarers.created().contains(source) && !followed.contains(source)))
                    .findFirst();
            if (unsettled.isPresent()) {
                waiting.computeIfAbsent(unsettled.get(), source -> new ArrayList<>())
                        .add(statement);
                return;
            }
            if (apply(statement, script(sharedView, true), all)) {
                wake(table);
            } else {
                failed.add(statement);
            }
        }
    }

    private void follow(String task, Script script) {
        List<Statement> definitions = definitionsIn(script);
        if (definitions.isEmpty()) {
            return;
        }
        WatchedSchemas watched = new WatchedSchemas(all);
        DeclaredSchemas own = new DeclaredSchemas(watched);
        ScriptSchemas steps = script(own, false);
        definitions.forEach(statement -> apply(statement, steps, own));

        Lineage lineage = Lineage.ofDefinitions(script, names);
        Set<TableName> defined = definedIn(lineage);
        defined.removeAll(lineage.privateTables());
        lineage.tables(TableUse.Kind::creates).stream()
                .filter(defined::contains)
                .forEach(created::add);
        for (TableName table : defined) {
            Shape old = Shape.of(all, table);
            Shape now = Shape.of(own, table);
            if (!now.isUnknown() && !now.equals(old)) {
                before.computeIfAbsent(task, name -> new HashMap<>()).put(table, old);
                now.declareIn(all);
            } else if (now.isUnknown() && stored.has(table) && created.contains(table)) {
                // The script replaces the stored table, with columns that cannot be worked out.
                before.computeIfAbsent(task, name -> new HashMap<>()).put(table, old);
                all.apply(new Plan.Unchecked(Optional.of(table)));
            }
            wake(table);
        }
        lookups.put(task, watched.lookups());
        declareFunctions(definitions);
    }

    private void declareFunctions(List<Statement> statements) {
        statements.stream()
                .filter(statement -> statement instanceof Definition.CreateFunction
                        || statement instanceof Definition.AddFile
                        || statement instanceof Definition.AddTable)
                .forEach(statement -> apply(statement, script(sharedView, false), all));
    }

    private ScriptSchemas script(Schemas schemas, boolean inDdl) {
        return new ScriptSchemas(
                declarers, stored, resolvers.get(), schemas, (table, verdict) -> note(table, verdict, inDdl));
    }

    private void note(TableName table, Verdict verdict, boolean inDdl) {
        verdict.problem().ifPresent(problem -> drifts.add(new Drift(table, problem, inDdl)));
        // A change that is still to be applied must not be remembered as made.
        if (verdict.remembered().inherited() && verdict.next().isEmpty()) {
            inherited.merge(table, verdict.remembered(), Remembered::mergedWith);
        }
    }

    private void wake(TableName table) {
        followed.add(table);
        Optional.ofNullable(waiting.remove(table)).ifPresent(statements -> statements.forEach(this::declare));
    }

    private static boolean bearsOnSchemas(Statement statement) {
        return statement instanceof Definition
                || statement instanceof Command.SetOption
                || statement instanceof Command.Assign
                || statement instanceof Command.DefineFunction;
    }

    private static boolean apply(Statement statement, ScriptSchemas script, DeclaredSchemas schemas) {
        try {
            schemas.apply(script.resolve(statement));
            return true;
        } catch (DaybreakException wrong) {
            // Its table stays as it was, perhaps unknown, so those who use it do not repeat the error.
            return false;
        }
    }
}
