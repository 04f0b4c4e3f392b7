package dev.daybreak.sql.lineage;

import com.google.common.base.Splitter;
import dev.daybreak.sql.lineage.TableUse.Kind;
import dev.daybreak.sql.syntax.Alteration;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.ProjectNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the tables that one statement reads and writes. A name that refers to a WITH entry is not counted as a table.
 */
final class UseFinder {
    private final Statement statement;
    private final ProjectNames names;
    private final boolean conditional;
    private final List<TableUse> uses = new ArrayList<>();
    private final Deque<String> commonTables = new ArrayDeque<>();
    private final Set<Node> sharedParts = Collections.newSetFromMap(new IdentityHashMap<>());

    private UseFinder(Statement statement, ProjectNames names, boolean conditional) {
        this.statement = statement;
        this.names = names;
        this.conditional = conditional;
    }

    static List<TableUse> uses(Statement statement, ProjectNames names, boolean conditional) {
        UseFinder finder = new UseFinder(statement, names, conditional);
        finder.findReads(statement);
        finder.findTargets(statement);
        return finder.uses;
    }

    private void findReads(Node node) {
        if (node instanceof Expression.Column || node instanceof Literal) {
            return;
        }
        boolean shareable = node instanceof TableExpression || node instanceof Query.CommonTable;
        if (shareable && statement instanceof Write.MultiInsert && !sharedParts.add(node)) {
            return;
        }
        if (node instanceof Query query) {
            findReadsInScope(query);
            return;
        }
        if (node instanceof TableExpression.Table table
                && !commonTables.contains(table.name().toString())) {
            add(Kind.READ, table.name());
        } else if (node instanceof Expression.Call call) {
            addTableArgument(call);
        }
        for (Node child : Children.of(node)) {
            findReads(child);
        }
    }

    private void findReadsInScope(Query query) {
        for (Node child : Children.of(query)) {
            if (child instanceof Query.CommonTable entry) {
                if (entry.recursive()) {
                    commonTables.push(entry.name().value());
                }
                findReads(entry);
                if (!entry.recursive()) {
                    commonTables.push(entry.name().value());
                }
            } else {
                findReads(child);
            }
        }
        query.with().forEach(entry -> commonTables.pop());
    }

    private void addTableArgument(Expression.Call call) {
        String function = call.name().toString();
        if ((function.equals("max_pt") || function.equals("partition_exists"))
                && !call.arguments().isEmpty()
                && call.arguments().get(0) instanceof Literal.Text text) {
            String name = text.value().replace("`", "").strip().toLowerCase(Locale.ROOT);
            add(
                    Kind.READ,
                    new QualifiedName(text.span().unquoted(), Splitter.on('.').splitToList(name)));
        }
    }

    private void findTargets(Statement node) {
        if (node instanceof Write.Insert insert) {
            add(insert.overwrite() ? Kind.OVERWRITE : Kind.APPEND, insert.table());
        } else if (node instanceof Write.MultiInsert multi) {
            multi.inserts().forEach(this::findTargets);
        } else if (node instanceof Write.Update update) {
            addRewrite(update.table());
        } else if (node instanceof Write.Delete delete) {
            addRewrite(delete.table());
        } else if (node instanceof Write.Merge merge) {
            addRewrite(merge.table());
        } else if (node instanceof Write.Truncate truncate) {
            add(Kind.MODIFY, truncate.table());
        } else if (node instanceof Write.Clone clone) {
            add(Kind.READ, clone.source());
            add(clone.ifExists() == Write.Clone.IfExists.FAIL ? Kind.CREATE_AS : Kind.OVERWRITE, clone.target());
        } else if (node instanceof Transfer.LoadFiles load) {
            add(load.overwrite() ? Kind.OVERWRITE : Kind.APPEND, load.table());
        } else if (node instanceof Transfer.LoadQuery load) {
            add(load.overwrite() ? Kind.OVERWRITE : Kind.APPEND, load.table());
        } else if (node instanceof Command.Read read) {
            add(Kind.READ, read.table());
        } else if (node instanceof Definition definition) {
            findDefined(definition);
        }
    }

    private void findDefined(Definition node) {
        if (node instanceof Definition.CreateTable create) {
            Optional.ofNullable(create.like()).ifPresent(model -> add(Kind.READ, model));
            add(create.query() != null || create.external() ? Kind.CREATE_AS : Kind.CREATE, create.name());
        } else if (node instanceof Definition.CreateView create) {
            add(Kind.CREATE_AS, create.name());
        } else if (node instanceof Definition.Drop drop) {
            add(Kind.DROP, drop.name());
        } else if (node instanceof Definition.AddTable resource) {
            add(Kind.READ, resource.table());
        } else if (node instanceof Definition.Alter alter) {
            if (alter.alteration() instanceof Alteration.Rename rename) {
                add(Kind.READ, alter.name());
                add(Kind.DROP, alter.name());
                add(Kind.CREATE_AS, rename.to());
            } else {
                add(Kind.ALTER, alter.name());
            }
        }
    }

    private void addRewrite(QualifiedName table) {
        add(Kind.READ, table);
        add(Kind.MODIFY, table);
    }

    private void add(Kind kind, QualifiedName name) {
        uses.add(new TableUse(kind, Lineage.table(name, names), name, statement, conditional));
    }
}
