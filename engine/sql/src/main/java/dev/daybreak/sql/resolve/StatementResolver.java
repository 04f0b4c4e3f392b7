package dev.daybreak.sql.resolve;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Lists;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Branching;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Sends each kind of statement to what resolves it. */
record StatementResolver(Environment environment) implements Statement.Visitor<Plan> {
    @Override
    public Plan visit(Definition.CreateTable node) {
        return new DefinitionResolver(environment).createTable(node);
    }

    @Override
    public Plan visit(Definition.CreateView node) {
        return new DefinitionResolver(environment).createView(node);
    }

    @Override
    public Plan visit(Definition.Drop node) {
        return new DefinitionResolver(environment).drop(node);
    }

    @Override
    public Plan visit(Definition.Alter node) {
        return AlterResolver.resolve(environment, node);
    }

    @Override
    public Plan visit(Definition.CreateFunction node) {
        if (node.routine() != null) {
            StoredFunctions.requireNoTables(new Name(node.span(), node.name().last()), node.routine());
            new SqlFunctions(environment.ofDefinition(Bindings.NONE)).check(node.routine());
        }
        return new Plan.CreateFunction(UserFunction.of(node), node.orReplace());
    }

    @Override
    public Plan visit(Definition.DropFunction node) {
        return new Plan.DropFunction(node.name().last(), node.ifExists());
    }

    @Override
    public Plan visit(Definition.AddFile node) {
        String fileName = node.path().substring(node.path().lastIndexOf('/') + 1);
        String name = Objects.requireNonNullElse(node.alias(), fileName);
        boolean packed = node.kind() == Definition.ResourceKind.ARCHIVE || node.kind() == Definition.ResourceKind.JAR;
        Resource.Kind kind = packed ? Resource.Kind.ARCHIVE : Resource.Kind.FILE;
        return new Plan.AddResource(new Resource(name, kind, node.path(), Partition.WHOLE_TABLE), node.force());
    }

    @Override
    public Plan visit(Definition.AddTable node) {
        TableSchema table = environment.context().table(node.table());
        Partition partition = node.partition() == null
                ? Partition.WHOLE_TABLE
                : new PartitionResolver(environment, table).existing(node.partition());
        String name = Objects.requireNonNullElse(node.alias(), table.name().name());
        return new Plan.AddResource(
                new Resource(name, Resource.Kind.TABLE, table.name().toString(), partition), node.force());
    }

    @Override
    public Plan visit(Definition.DropResource node) {
        return new Plan.DropResource(node.name(), node.ifExists());
    }

    @Override
    public Plan visit(Write.Insert node) {
        return new InsertResolver(environment).resolve(List.of(node));
    }

    @Override
    public Plan visit(Write.MultiInsert node) {
        return new InsertResolver(environment).resolve(node.inserts());
    }

    @Override
    public Plan visit(Write.Update node) {
        return RewriteResolver.update(environment, node);
    }

    @Override
    public Plan visit(Write.Delete node) {
        return RewriteResolver.delete(environment, node);
    }

    @Override
    public Plan visit(Write.Merge node) {
        return RewriteResolver.merge(environment, node);
    }

    @Override
    public Plan visit(Write.Truncate node) {
        return AlterResolver.truncate(environment, node);
    }

    @Override
    public Plan visit(Write.Clone node) {
        return new CloneResolver(environment).resolve(node);
    }

    @Override
    public Plan visit(Transfer.LoadFiles node) {
        return new TransferResolver(environment).load(node);
    }

    @Override
    public Plan visit(Transfer.LoadQuery node) {
        return new TransferResolver(environment).load(node);
    }

    @Override
    public Plan visit(Transfer.UnloadFiles node) {
        return new TransferResolver(environment).unload(node);
    }

    @Override
    public Plan visit(Transfer.UnloadTable node) {
        return new TransferResolver(environment).unload(node);
    }

    @Override
    public Plan visit(Command.Select node) {
        return new Plan.Query(environment.query(node.query()));
    }

    @Override
    public Plan visit(Command.SetOption node) {
        return new Plan.Nothing();
    }

    /** Resolved now only to report its errors where it stands; it runs where it is used. */
    @Override
    public Plan visit(Command.AssignTable node) {
        environment.query(node.query());
        return new Plan.Nothing();
    }

    @Override
    public Plan visit(Command.AssignValue node) {
        environment
                .with(environment.bindings().after(node))
                .expressions(environment.noColumns(), Clause.perRow("a variable"))
                .resolve(new Expression.Variable(node.span(), node.name()));
        return new Plan.Nothing();
    }

    @Override
    public Plan visit(Command.Use node) {
        if (!namespace(node.project()).isEmpty()) {
            throw node.error(
                    ErrorCode.UNSUPPORTED,
                    "USE cannot switch to another project; if " + node.project()
                            + " is this one, add it to aliases in daybreak.yml");
        }
        return new Plan.Nothing();
    }

    @Override
    public Plan visit(Command.Read node) {
        Context context = environment.context();
        ScopedRelation source =
                environment.from(new TableExpression.Table(node.table().span(), node.table(), null, List.of()));
        Relation rows = source.relation();
        if (node.partition() != null) {
            Partition partition =
                    new PartitionResolver(environment, context.table(node.table())).existing(node.partition());
            rows = new Relation.Filter(rows, Conditions.inPartitions(rows, List.of(partition)));
        }
        List<Assignment> columns = node.columns().isEmpty()
                ? Lists.mapped(source.scope().entries(), entry -> context.assign(entry.name(), entry.value()))
                : Lists.mapped(
                        node.columns(),
                        name -> context.assign(name.value(), source.scope().column(name)));
        rows = new Relation.Project(rows, columns);
        return new Plan.Query(node.limit() == null ? rows : new Relation.Limit(rows, OptionalLong.of(node.limit()), 0));
    }

    @Override
    public Plan visit(Command.Describe node) {
        return new Descriptions(environment).describe(node);
    }

    @Override
    public Plan visit(Command.ShowObjects node) {
        String glob = Objects.requireNonNullElse(node.pattern(), "*").toLowerCase(Locale.ROOT);
        return new Plan.ShowObjects(
                Plan.ObjectKind.valueOf(node.kind().name()),
                node.project() == null ? "" : namespace(node.project()),
                pattern(glob));
    }

    /** Each inner part takes its first match and keeps it. Trying the later ones too would take exponential time. */
    private static String pattern(String glob) {
        List<String> parts =
                Arrays.stream(glob.split("[*%]+", -1)).map(Pattern::quote).toList();
        if (parts.size() == 1) {
            return parts.get(0);
        }
        return parts.subList(1, parts.size() - 1).stream()
                .map(part -> "(?>.*?" + part + ")")
                .collect(joining("", parts.get(0), ".*" + parts.get(parts.size() - 1)));
    }

    @Override
    public Plan visit(Command.ShowPartitions node) {
        TableSchema table = environment.context().table(node.table());
        if (!table.isPartitioned()) {
            throw node.table().error(ErrorCode.INVALID_STATEMENT, table.name() + " is not partitioned");
        }
        return new Plan.ShowPartitions(table, new PartitionResolver(environment, table).filter(node.partition()));
    }

    @Override
    public Plan visit(Command.ShowCreateTable node) {
        return new Descriptions(environment).showCreate(node);
    }

    @Override
    public Plan visit(Command.Explain node) {
        return new Plan.Explain(node.statement().accept(this));
    }

    @Override
    public Plan visit(Command.Analyze node) {
        environment.context().table(node.table());
        return new Plan.Nothing();
    }

    @Override
    public Plan visit(Command.DefineFunction node) {
        new SqlFunctions(environment).check(node.routine());
        return new Plan.Nothing();
    }

    @Override
    public Plan visit(Command.DescribeFunction node) {
        return new Descriptions(environment).describe(node);
    }

    @Override
    public Plan visit(Command.CreateSchema node) {
        return new Plan.Nothing();
    }

    /** A condition becomes a query for its one value, by which whoever runs the script picks the branch. */
    @Override
    public Plan visit(Branching node) {
        if (!(node instanceof Branching.Branch branch)) {
            return new Plan.Nothing();
        }
        Expr condition = environment
                .expressions(environment.noColumns(), Clause.perRow("IF"))
                .condition(branch.condition());
        return new Plan.Query(new Relation.Project(
                Relations.ONE_ROW, List.of(environment.context().assign("condition", condition))));
    }

    private String namespace(Name project) {
        return environment.context().tableName(project + ".table").namespace();
    }
}
