package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.TableChange;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables, views and functions that DDL declares, built by applying plans in order. Not thread-safe. */
public final class DeclaredSchemas implements Schemas {
    private final Map<TableName, TableSchema> tables = new HashMap<>();
    private final Map<TableName, View> views = new HashMap<>();
    private final Map<TableName, FileLayout> files = new HashMap<>();
    private final Set<TableName> forgotten = new HashSet<>();
    private final Map<String, Optional<UserFunction>> functions = new HashMap<>();
    private final Map<String, Optional<Resource>> resources = new HashMap<>();
    private final @Nullable Schemas base;
    private final FunctionLoader loader;

    public DeclaredSchemas() {
        this(FunctionLoader.NONE);
    }

    public DeclaredSchemas(FunctionLoader loader) {
        this.base = null;
        this.loader = loader;
    }

    /** Starts from other schemas, which are neither copied nor changed. */
    public DeclaredSchemas(Schemas base) {
        this(base, base.functionLoader());
    }

    public DeclaredSchemas(Schemas base, FunctionLoader loader) {
        this.base = base;
        this.loader = loader;
    }

    public void declare(TableSchema table) {
        forget(table.name());
        tables.put(table.name(), table);
    }

    /** Takes over what the plan does to schemas, if anything. */
    public void apply(Plan plan) {
        if (plan instanceof Plan.CreateTable create) {
            declare(create.table());
            create.external().ifPresent(layout -> files.put(create.table().name(), layout));
        } else if (plan instanceof Plan.CreateView create) {
            declare(create.view());
        } else if (plan instanceof Plan.Drop drop) {
            forget(drop.name());
        } else if (plan instanceof Plan.Unchecked unchecked) {
            unchecked.redefined().ifPresent(this::forget);
        } else if (plan instanceof Plan.Alter alter && alter.change() instanceof TableChange.Redefine redefine) {
            declare(redefine.schema());
        } else if (plan instanceof Plan.Alter alter && alter.change() instanceof TableChange.Rename rename) {
            rename(alter.name(), rename.to());
        } else if (plan instanceof Plan.CreateFunction create) {
            functions.put(create.function().name(), Optional.of(create.function()));
        } else if (plan instanceof Plan.DropFunction drop) {
            functions.put(drop.name(), Optional.empty());
        } else if (plan instanceof Plan.AddResource add) {
            resources.put(Resource.key(add.resource().name()), Optional.of(add.resource()));
        } else if (plan instanceof Plan.DropResource drop) {
            resources.put(Resource.key(drop.name()), Optional.empty());
        }
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        return Optional.ofNullable(tables.get(name)).or(() -> inherited(name).flatMap(schemas -> schemas.find(name)));
    }

    @Override
    public Optional<View> findView(TableName name) {
        return Optional.ofNullable(views.get(name))
                .or(() -> inherited(name).flatMap(schemas -> schemas.findView(name)));
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        return Optional.ofNullable(files.get(name))
                .or(() -> inherited(name).flatMap(schemas -> schemas.findFiles(name)));
    }

    @Override
    public Optional<UserFunction> findFunction(String name) {
        return functions.getOrDefault(name, base == null ? Optional.empty() : base.findFunction(name));
    }

    @Override
    public Optional<Resource> findResource(String name) {
        return resources.getOrDefault(Resource.key(name), base == null ? Optional.empty() : base.findResource(name));
    }

    @Override
    public FunctionLoader functionLoader() {
        return loader;
    }

    @Override
    public Collection<TableName> names() {
        Set<TableName> names = new HashSet<>(base == null ? List.of() : base.names());
        names.removeAll(forgotten);
        names.addAll(tables.keySet());
        names.addAll(views.keySet());
        return names.stream().sorted().toList();
    }

    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public Optional<String> latestPartition(TableName table) {
        return Optional.empty();
    }

    @Override
    public boolean hasPartition(TableName table, Partition partition) {
        return false;
    }

    private void declare(View view) {
        forget(view.name());
        views.put(view.name(), view);
    }

    private void rename(TableName from, TableName to) {
        find(from)
                .ifPresent(table -> declare(new TableSchema(
                        to,
                        table.columns(),
                        table.partitionColumns(),
                        table.lifecycleDays(),
                        table.comment(),
                        table.sortedBy())));
        findView(from).ifPresent(view -> declare(view.named(to)));
        findFiles(from).ifPresent(layout -> files.put(to, layout));
        forget(from);
    }

    private Optional<Schemas> inherited(TableName name) {
        return forgotten.contains(name) ? Optional.empty() : Optional.ofNullable(base);
    }

    private void forget(TableName name) {
        forgotten.add(name);
        tables.remove(name);
        views.remove(name);
        files.remove(name);
    }
}
