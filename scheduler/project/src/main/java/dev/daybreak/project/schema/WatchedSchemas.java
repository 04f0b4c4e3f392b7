package dev.daybreak.project.schema;

import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.DerivedSchemas;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Passes every question on to other schemas, and notes the {@link Lookups}. Not thread-safe. */
public final class WatchedSchemas implements DerivedSchemas {
    private final Schemas base;
    private final Set<TableName> tables = new HashSet<>();
    private boolean usersCode;

    public WatchedSchemas(Schemas base) {
        this.base = base;
    }

    public Lookups lookups() {
        return new Lookups(tables, !usersCode);
    }

    @Override
    public Schemas base() {
        return base;
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        tables.add(name);
        return base.find(name);
    }

    @Override
    public Optional<View> findView(TableName name) {
        tables.add(name);
        return base.findView(name);
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        tables.add(name);
        return base.findFiles(name);
    }

    @Override
    public FunctionLoader functionLoader() {
        FunctionLoader loader = base.functionLoader();
        return new FunctionLoader() {
            @Override
            public Optional<ExternalFunction> load(UserFunction function, Schemas schemas) {
                usersCode = true;
                return loader.load(function, schemas);
            }

            @Override
            public List<Problem> inspect(UserFunction function, Schemas schemas) {
                usersCode = true;
                return loader.inspect(function, schemas);
            }
        };
    }
}
