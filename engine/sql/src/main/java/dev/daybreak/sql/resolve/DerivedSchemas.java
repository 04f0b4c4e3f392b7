package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.util.Collection;
import java.util.Optional;

/**
 * A base for schemas that answer for some tables in their own way, and pass questions about functions and resources on
 * to other schemas. They never stand for the live warehouse.
 */
public interface DerivedSchemas extends Schemas {
    Schemas base();

    @Override
    default Optional<UserFunction> findFunction(String name) {
        return base().findFunction(name);
    }

    @Override
    default Optional<Resource> findResource(String name) {
        return base().findResource(name);
    }

    @Override
    default FunctionLoader functionLoader() {
        return base().functionLoader();
    }

    @Override
    default Collection<TableName> names() {
        return base().names();
    }

    @Override
    default boolean isLive() {
        return false;
    }

    @Override
    default Optional<String> latestPartition(TableName table) {
        return Optional.empty();
    }

    @Override
    default boolean hasPartition(TableName table, Partition partition) {
        return false;
    }
}
