package dev.daybreak.sql.declare;

import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.syntax.Alteration;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.ZonelessTimes;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An index of which scripts in a project create which table, view or function. It is immutable once built. */
public final class Declarers {
    /** All files of the folder count as one declarer, so that a statement can move between them. */
    private static final String DDL_FOLDER = "ddl/";

    private final ProjectNames names;
    private final Set<String> scripts = new HashSet<>();
    private final Map<TableName, Set<String>> creators = new HashMap<>();
    private final Map<String, Map<String, UserFunction>> functions = new HashMap<>();
    private final Set<TableName> written = new HashSet<>();
    private boolean anyFromQuery;
    private boolean zonelessTimes;

    public Declarers(ProjectNames names, List<Statement> ddl, Collection<Script> tasks) {
        this.names = names;
        tasks.forEach(script -> scripts.add(script.source().path()));
        ddl.forEach(this::index);
        tasks.forEach(script -> script.statements().forEach(this::index));
        if (anyFromQuery) {
            tasks.stream()
                    .flatMap(script -> Lineage.of(script, names).uses().stream())
                    .filter(use -> use.kind().writesRows() && use.kind() != TableUse.Kind.CREATE_AS)
                    .forEach(use -> written.add(use.table()));
        }
    }

    /** The name in a CREATE TABLE or CREATE VIEW. */
    public static Optional<QualifiedName> nameIn(Statement statement) {
        if (statement instanceof Definition.CreateTable table) {
            return Optional.of(table.name());
        }
        return statement instanceof Definition.CreateView view ? Optional.of(view.name()) : Optional.empty();
    }

    /** Whether it is a CREATE with IF NOT EXISTS, which in a task declares what its table or view is to be. */
    public static boolean isStanding(Statement statement) {
        return (statement instanceof Definition.CreateTable table && table.ifNotExists() && !table.temporary())
                || (statement instanceof Definition.CreateView view && view.ifNotExists());
    }

    public Optional<TableName> createdBy(Statement statement) {
        return nameIn(statement).map(name -> Lineage.table(name, names));
    }

    public boolean isFromTask(Statement statement) {
        return scripts.contains(statement.span().path());
    }

    /**
     * The tables and views that some CREATE or RENAME makes. Those with a date in their name have that of the sample
     * date.
     */
    public Set<TableName> created() {
        return Collections.unmodifiableSet(creators.keySet());
    }

    /** Whether it is created somewhere else than in a script. */
    public boolean isCreatedOutside(String script, TableName table) {
        return creators.getOrDefault(table, Set.of()).stream().anyMatch(other -> !other.equals(script));
    }

    /**
     * Whether a task defines this function and no other task defines it differently, so that this definition counts.
     */
    public boolean decides(Definition.CreateFunction create) {
        UserFunction function = UserFunction.of(create);
        return isFromTask(create)
                && functions.getOrDefault(function.name(), Map.of()).entrySet().stream()
                        .allMatch(other -> other.getKey().equals(create.span().path())
                                || other.getValue().equals(function));
    }

    /** Whether some table may hold a TIMESTAMP_NTZ. */
    public boolean haveZonelessTimes() {
        return zonelessTimes;
    }

    String declarerOf(Statement statement) {
        return isFromTask(statement) ? statement.span().path() : DDL_FOLDER;
    }

    /** A table with a date in its name is not indexed, so of its declarers it is only known whether they exist. */
    boolean stillDeclares(String declarer, TableName table) {
        Set<String> known = creators.get(table);
        return known == null ? scripts.contains(declarer) : known.contains(declarer);
    }

    /** Whether a table that is created from a query gets rows from other statements too. */
    boolean isWrittenAfterCreation(TableName table) {
        return written.contains(table);
    }

    private Optional<TableName> renamedTo(Statement statement) {
        return statement instanceof Definition.Alter alter && alter.alteration() instanceof Alteration.Rename
                ? Lineage.of(List.of(alter), names).tables(TableUse.Kind::creates).stream()
                        .findFirst()
                : Optional.empty();
    }

    private void index(Statement statement) {
        createdBy(statement)
                .or(() -> renamedTo(statement))
                .ifPresent(table ->
                        creators.computeIfAbsent(table, name -> new HashSet<>()).add(declarerOf(statement)));
        if (statement instanceof Definition.CreateFunction create && isFromTask(create)) {
            UserFunction function = UserFunction.of(create);
            functions
                    .computeIfAbsent(function.name(), name -> new HashMap<>())
                    .put(create.span().path(), function);
        }
        zonelessTimes |= ZonelessTimes.appearIn(statement);
        anyFromQuery |= statement instanceof Definition.CreateTable create
                && create.query() != null
                && (create.ifNotExists() || !isFromTask(create));
    }
}
