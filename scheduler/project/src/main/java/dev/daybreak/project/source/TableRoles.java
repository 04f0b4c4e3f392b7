package dev.daybreak.project.source;

import dev.daybreak.dqc.measure.CheckAnalysis;
import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.project.annotation.Annotations;
import dev.daybreak.project.annotation.Key;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.lineage.TableUse.Kind;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.PartitionSpec;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Decides what each table is to one task, such as an input or an output. The task's SQL decides first, and then {@code
 * exclude_input}, {@code exclude_output}, {@code extra_input} and {@code extra_output} correct the result.
 */
final class TableRoles {
    private static final Pattern DATE = Pattern.compile("\\$\\{[^}]*}|\\$\\[[^\\]]*]");

    /** Wider than SQL's names, since an output that only annotations name need not be a table. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.$`'\"-]+");

    /** What the statements so far have done to one table. */
    private static final class Story {
        Located mention;
        final Set<Role> roles = EnumSet.noneOf(Role.class);
        boolean filled;
        boolean fresh;
        boolean readBeforeFresh;

        Story(Located mention) {
            this.mention = mention;
        }
    }

    private final ProjectNames names;
    private final Variables variables;
    private final DdlFolder ddl;
    private final Consumer<Problem> problems;
    private final Map<TableName, Story> stories = new HashMap<>();
    private final Set<TableName> dropsFrom = new HashSet<>();
    private final Map<TableName, String> datedByBareName = new HashMap<>();

    TableRoles(ProjectNames names, Variables variables, DdlFolder ddl, Consumer<Problem> problems) {
        this.names = names;
        this.variables = variables;
        this.ddl = ddl;
        this.problems = problems;
    }

    TaskTables of(Lineage lineage, Annotations annotations, List<Check> checks) {
        Set<TableName> privateTables = lineage.privateTables();
        lineage.uses().forEach(use -> follow(use, privateTables.contains(use.table())));
        concludeFromSql();
        followChecks(checks);
        each(annotations, Key.EXCLUDE_INPUT, (table, name) -> exclude(table, name, Role.INPUT, Role.EXCLUDED_INPUT));
        each(annotations, Key.EXCLUDE_OUTPUT, (table, name) -> exclude(table, name, Role.OUTPUT, Role.EXCLUDED_OUTPUT));
        each(annotations, Key.EXTRA_INPUT, (table, name) -> add(table, name, Role.INPUT, Role.EXCLUDED_INPUT));
        each(annotations, Key.EXTRA_OUTPUT, (table, name) -> add(table, name, Role.OUTPUT, Role.EXCLUDED_OUTPUT));
        checks.forEach(check -> check.table()
                .ifPresent(table -> requireWritten(new Located(table.text(), table.path(), table.position()))));

        SortedMap<TableName, TaskTables.Use> uses = new TreeMap<>();
        stories.forEach((table, story) -> uses.put(table, new TaskTables.Use(story.mention, story.roles)));
        return new TaskTables(uses);
    }

    private void follow(TableUse use, boolean isPrivate) {
        Located mention = mention(use);
        Story story = stories.computeIfAbsent(template(mention), table -> new Story(mention));
        if (mention.text().contains("$")) {
            datedByBareName.putIfAbsent(names.table(mention.text().replaceAll("[${}`]", "")), mention.text());
        }
        if (!isPrivate && (use.kind() == Kind.DROP || use.kind() == Kind.ALTER)) {
            dropsFrom.add(template(mention));
        }
        if (isPrivate) {
            story.roles.add(Role.PRIVATE);
        } else if (use.kind() == Kind.READ) {
            read(story);
            for (TableName source : ddl.beneath(use.table())) {
                Located throughView = new Located(source.toString(), mention.path(), mention.position());
                read(stories.computeIfAbsent(source, table -> new Story(throughView)));
            }
        } else if (use.kind() == Kind.DROP) {
            story.fresh = true;
        } else {
            story.roles.add(Role.WRITTEN);
            story.filled |= use.kind().writesRows();
            story.fresh |= replacesAll(use) && !use.conditional();
            if (addsRows(use)) {
                story.roles.add(Role.FILLED);
            }
            if (hasDynamicKey(use)) {
                story.roles.add(Role.FILLED_DYNAMICALLY);
            }
            if (use.kind() == Kind.CREATE) {
                story.roles.add(Role.ONLY_CREATED);
            }
        }
    }

    private static void read(Story story) {
        story.readBeforeFresh |= !story.fresh;
        if (story.fresh) {
            story.roles.add(Role.INTERMEDIATE);
        }
    }

    private static boolean addsRows(TableUse use) {
        return use.kind().writesRows()
                && !(use.statement() instanceof Write.Delete || use.statement() instanceof Write.Truncate);
    }

    private static boolean hasDynamicKey(TableUse use) {
        PartitionSpec partition = null;
        if (use.statement() instanceof Write.Insert insert) {
            partition = insert.partition();
        } else if (use.statement() instanceof Transfer.LoadFiles load) {
            partition = load.partition();
        } else if (use.statement() instanceof Transfer.LoadQuery load) {
            partition = load.partition();
        }
        return partition != null && partition.entries().stream().anyMatch(key -> key.value() == null);
    }

    private static boolean replacesAll(TableUse use) {
        if (use.statement() instanceof Definition.CreateTable create) {
            return !create.ifNotExists() || create.external();
        }
        if (use.statement() instanceof Write.Insert insert) {
            return insert.overwrite() && insert.partition() == null;
        }
        if (use.statement() instanceof Transfer.LoadFiles load) {
            return load.overwrite() && load.partition() == null;
        }
        if (use.statement() instanceof Write.Truncate truncate) {
            return truncate.partitions().isEmpty();
        }
        return use.kind() == Kind.CREATE_AS;
    }

    private void concludeFromSql() {
        Set<TableName> datedOutputs = new HashSet<>();
        stories.forEach((table, story) -> {
            if (story.filled) {
                story.roles.remove(Role.ONLY_CREATED);
                datedOutputs.add(anyDate(table));
            }
        });
        stories.forEach((table, story) -> {
            if (story.roles.contains(Role.WRITTEN)) {
                story.roles.add(Role.OUTPUT);
                if (dropsFrom.contains(table)) {
                    story.roles.add(Role.DROPPED_FROM);
                }
            }
            // Reading t_${yyyymmdd-1} while writing t_${bizdate} is reading back, as with partitions.
            if (datedOutputs.contains(anyDate(table))) {
                if (story.readBeforeFresh) {
                    story.roles.add(Role.READ_BACK);
                }
            } else if (story.readBeforeFresh) {
                story.roles.add(Role.INPUT);
            }
        });
    }

    private void followChecks(List<Check> checks) {
        try {
            for (TableUse use : Lineage.of(CheckAnalysis.reads(CheckSuite.of(checks, false), variables::bind), names)
                    .uses()) {
                Located mention = mention(use);
                readByCheck(template(mention), mention);
                for (TableName source : ddl.beneath(use.table())) {
                    readByCheck(source, new Located(source.toString(), mention.path(), mention.position()));
                }
            }
        } catch (DaybreakException e) {
            problems.accept(
                    e.problem().locatedAt(checks.get(0).path(), checks.get(0).position()));
        }
    }

    private void readByCheck(TableName table, Located mention) {
        Story story = stories.computeIfAbsent(table, absent -> new Story(mention));
        if (story.roles.isEmpty()) {
            story.roles.add(Role.CHECK_INPUT);
        }
    }

    private void exclude(TableName table, Located name, Role role, Role excluded) {
        Story story = stories.get(table);
        if (story == null) {
            // Real scripts are full of exclusions that no longer apply, so only a likely slip is worth a word.
            String suggestion = Suggestions.didYouMean(table.toString(), known());
            if (!suggestion.isEmpty() && !isFromConfig(name)) {
                problems.accept(
                        name.warning(ErrorCode.INVALID_ANNOTATION, "this script does not use " + table + suggestion));
            }
        } else if (story.roles.remove(role) || (role == Role.INPUT && story.roles.remove(Role.CHECK_INPUT))) {
            story.roles.add(excluded);
            if (role == Role.INPUT && !isFromConfig(name)) {
                story.mention = name;
            }
        }
    }

    private void add(TableName table, Located name, Role role, Role excluded) {
        Story story = stories.computeIfAbsent(table, absent -> new Story(name));
        story.roles.remove(excluded);
        if (story.roles.add(role)) {
            story.roles.add(Role.ANNOTATED);
        }
        if (role == Role.INPUT) {
            story.roles.add(Role.REQUIRED);
            story.mention = name;
        }
    }

    /** A rule of the configuration may fit tasks that lack the table; a script's own check may not. */
    private void requireWritten(Located name) {
        named(name, true, (table, same) -> {
            Story story = stories.get(table);
            boolean written =
                    story != null && (story.roles.contains(Role.OUTPUT) || story.roles.contains(Role.EXCLUDED_OUTPUT));
            if (!written && !isFromConfig(name)) {
                Set<String> others = known();
                others.remove(table.toString());
                problems.accept(name.error(
                        ErrorCode.INVALID_CHECK,
                        "a check judges what its task writes, and this task publishes no " + table
                                + Suggestions.didYouMean(table.toString(), others)));
            }
        });
    }

    private void each(Annotations annotations, Key key, BiConsumer<TableName, Located> action) {
        annotations.tables(key).forEach(name -> named(name, key == Key.EXTRA_INPUT || key == Key.EXTRA_OUTPUT, action));
    }

    private void named(Located name, boolean needed, BiConsumer<TableName, Located> action) {
        try {
            if (!NAME.matcher(DATE.matcher(name.text()).replaceAll("x")).matches()) {
                throw name.refusal(ErrorCode.INVALID_ANNOTATION, "expected a table's name, but found " + name.text());
            }
            Located meant = withBraces(name);
            action.accept(template(meant), meant);
        } catch (DaybreakException e) {
            problems.accept(
                    needed
                            ? e.problem()
                            : name.warning(e.problem().code(), e.problem().message()));
        }
    }

    /** DataWorks lists {@code tmp_${bizdate}} as {@code tmp_bizdate}, and its users' annotations do the same. */
    private Located withBraces(Located name) {
        TableName typed = template(name);
        String written = stories.containsKey(typed) ? null : datedByBareName.get(typed);
        return written == null ? name : new Located(written, name.path(), name.position());
    }

    /** A variable may stand for more than a name, such as a whole FROM clause; the name then counts as fixed. */
    private Located mention(TableUse use) {
        Span span = use.name().span();
        Located written = new Located(span.written(), span.path(), span.position());
        boolean templated =
                written.text().contains("$") && variables.table(written, names).equals(use.table());
        return templated ? written : new Located(use.table().toString(), span.path(), span.position());
    }

    private TableName template(Located name) {
        return variables.undated().table(name, names);
    }

    private Set<String> known() {
        return stories.keySet().stream().map(TableName::toString).collect(Collectors.toCollection(HashSet::new));
    }

    private static TableName anyDate(TableName table) {
        return new TableName(table.namespace(), DATE.matcher(table.name()).replaceAll("*"));
    }

    private static boolean isFromConfig(Located name) {
        return name.path().equals(ProjectConfig.FILE_NAME);
    }
}
