package dev.daybreak.sql.resolve;

import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.FunctionCatalog;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.function.StoredForms;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Effort;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the resolution of one statement shares: the schemas, the settings, and the supply of ids. */
final class Context {
    /** Bounds a plan with its views and WITH entries written out, whose size can double at every level. */
    private static final int MOST_TABLE_MENTIONS = 20_000;

    /** Bounds the recursion through views, WITH entries and variables, which the parser cannot see. */
    private static final int DEEPEST_DEFINITION = 100;

    /** The resolved body of a WITH entry or table variable, and how many tables it mentions. */
    record SharedBody(int id, Relation relation, int mentions) {}

    final Schemas schemas;
    final Settings settings;
    final Mode mode;
    final Conversions conversions;
    final VariableInputs variableInputs;
    final SameRows sameRows;
    final StoredValues storedValues;

    private final ProjectNames names;
    private final IdentityHashMap<Bindings.Table, SharedBody> sharedBodies = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Node> origins = new IdentityHashMap<>();
    private final Map<String, Optional<FunctionKind>> builtInKinds = new HashMap<>();
    private final Set<TableName> openViews = new HashSet<>();
    private int ids;
    private int mentions;
    private int depth;

    Context(Schemas schemas, ProjectNames names, StoredForms forms, Bindings script) {
        this.variableInputs = new VariableInputs(script);
        this.sameRows = new SameRows(script);
        this.schemas = schemas;
        this.names = names;
        this.mode = forms.mode();
        this.settings = mode.settings();
        this.storedValues = new StoredValues(forms);
        this.conversions = new Conversions(mode);
    }

    int nextId() {
        Effort.spend(Effort.BUILDING);
        ids++;
        return ids;
    }

    Field field(String name, DataType type) {
        return new Field(nextId(), name, type);
    }

    Assignment assign(String name, Expr value) {
        return new Assignment(field(name, value.type()), value);
    }

    TableName tableName(QualifiedName name) {
        return tableName(name.toString());
    }

    TableName tableName(String dotted) {
        return names.table(dotted);
    }

    /** The table that a statement writes or alters. */
    TableSchema table(QualifiedName name) {
        TableName table = tableName(name);
        return schemas.find(table).orElseThrow(() -> {
            return schemas.findView(table).isPresent()
                    ? name.error(ErrorCode.INVALID_STATEMENT, table + " is a view, not a table")
                    : missing(table, name, List.of());
        });
    }

    /** The table that a statement reads or copies. */
    TableSchema source(QualifiedName name) {
        return readable(tableName(name)).orElseGet(() -> table(name));
    }

    /** A table that exists, or that reads as empty until it does. */
    Optional<TableSchema> readable(TableName name) {
        return schemas.find(name).or(() -> schemas.findAwaited(name));
    }

    /** The user's function of that name, which hides a built-in one, as on MaxCompute. */
    Optional<ExternalFunction> userFunction(Expression.Call call) {
        Optional<UserFunction> function = schemas.findFunction(call.name().last());
        if (function.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    schemas.functionLoader().load(function.get(), schemas).orElseThrow(UnknownDefinition::new));
        } catch (DaybreakException broken) {
            throw broken.locatedAt(call.span().path(), call.position());
        }
    }

    /** Empty if no built-in function has the name. A statement tends to call the same few many times. */
    Optional<FunctionKind> builtInKind(String name) {
        return builtInKinds.computeIfAbsent(name, FunctionCatalog::kindOf);
    }

    boolean exists(TableName name) {
        return schemas.find(name).isPresent() || schemas.findView(name).isPresent();
    }

    /** What to throw for a table that the schemas lack. */
    RuntimeException missing(TableName table, Node mention, List<String> otherNames) {
        if (!schemas.isLive()) {
            return new UnknownDefinition();
        }
        // A declared table that the script has dropped is still among the names.
        List<String> known = Stream.concat(schemas.names().stream().map(TableName::toString), otherNames.stream())
                .filter(name -> !name.equals(table.toString()))
                .toList();
        return mention.error(
                ErrorCode.UNKNOWN_TABLE, "no table " + table + Suggestions.didYouMean(table.toString(), known));
    }

    /** Remembers where an expression was written, for an error that is found only later. */
    Expr writtenAt(Node node, Expr expression) {
        origins.put(expression, node);
        return expression;
    }

    Node origin(Expr expression, Node otherwise) {
        return origins.getOrDefault(expression, otherwise);
    }

    /** Resolves a named query on its first mention. */
    SharedBody shared(Bindings.Table definition, Node mention, Supplier<Relation> resolution) {
        SharedBody body = sharedBodies.get(definition);
        if (body != null) {
            countMentions(body.mentions(), mention);
            return body;
        }
        int before = mentions;
        Relation relation = sameRows.of(definition, inDefinition(mention, resolution));
        body = new SharedBody(nextId(), relation, mentions - before);
        sharedBodies.put(definition, body);
        return body;
    }

    /** Resolves a view's query, which must not lead back to the view. */
    Relation inView(TableName view, Node mention, Supplier<Relation> resolution) {
        if (!openViews.add(view)) {
            throw mention.error(ErrorCode.CYCLE, "view " + view + " reads itself");
        }
        try {
            return inDefinition(mention, resolution);
        } finally {
            openViews.remove(view);
        }
    }

    /** Resolves what a name stands for. */
    <T> T inDefinition(Node mention, Supplier<T> resolution) {
        countMentions(1, mention);
        if (depth >= DEEPEST_DEFINITION) {
            throw mention.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "views, WITH entries and variables build on each other more than " + DEEPEST_DEFINITION + " deep");
        }
        depth++;
        try {
            return resolution.get();
        } finally {
            depth--;
        }
    }

    private void countMentions(int more, Node mention) {
        mentions += more;
        if (mentions > MOST_TABLE_MENTIONS) {
            throw mention.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the statement expands to more than " + MOST_TABLE_MENTIONS
                            + " uses of views, WITH entries and variables; store a part of it in a table");
        }
    }
}
