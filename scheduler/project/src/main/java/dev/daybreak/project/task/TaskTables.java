package dev.daybreak.project.task;

import dev.daybreak.project.config.Located;
import dev.daybreak.sql.table.TableName;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The tables that a task touches. A name that changes with the date is kept as a template, such as
 * {@code tmp_x_${bizdate}}.
 */
public record TaskTables(SortedMap<TableName, Use> uses) {

    /** What a table is to a task; often several at once. */
    public enum Role {
        INPUT,
        OUTPUT,
        /** Created or changed by a statement of the script. */
        WRITTEN,
        /** An input or output because an annotation says so. */
        ANNOTATED,
        /** Read by a check alone. It is an input unless that would make a cycle. */
        CHECK_INPUT,
        /** Named by {@code extra_input}, so some task must produce it. */
        REQUIRED,
        /** Read, but cut from the graph by {@code exclude_input}. */
        EXCLUDED_INPUT,
        /** Written, but cut from the graph by {@code exclude_output}. */
        EXCLUDED_OUTPUT,
        /** An output that the script creates and does not fill. */
        ONLY_CREATED,
        /** Given rows by a statement of the script, and not merely created, altered or cleared of rows. */
        FILLED,
        /** Filled by a statement whose rows choose their own partitions. */
        FILLED_DYNAMICALLY,
        /** Made anew and then read by the script itself. */
        INTERMEDIATE,
        /** Read while it may hold what other runs of the script wrote. */
        READ_BACK,
        /** Dropped or altered by a statement of the script, which may take partitions away. */
        DROPPED_FROM,
        /** Created and dropped again within the script. */
        PRIVATE
    }

    /** A table's roles, and its name as the user wrote it at the place that best explains them. */
    public record Use(Located mention, Set<Role> roles) {
        public Use {
            roles = roles.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(roles));
        }
    }

    public TaskTables {
        uses = Collections.unmodifiableSortedMap(new TreeMap<>(uses));
    }

    public SortedSet<TableName> inputs() {
        return with(Role.INPUT);
    }

    public SortedSet<TableName> outputs() {
        return with(Role.OUTPUT);
    }

    public SortedSet<TableName> with(Role role) {
        SortedSet<TableName> tables = new TreeSet<>();
        for (Map.Entry<TableName, Use> entry : uses.entrySet()) {
            if (entry.getValue().roles().contains(role)) {
                tables.add(entry.getKey());
            }
        }
        return tables;
    }

    public boolean has(TableName table, Role role) {
        Use use = uses.get(table);
        return use != null && use.roles().contains(role);
    }

    /** Whether an annotation gives the task an output that its script does not write. */
    public boolean hasGateOutput() {
        return outputs().stream().anyMatch(table -> !has(table, Role.WRITTEN));
    }

    public Located mention(TableName table) {
        Use use = uses.get(table);
        if (use == null) {
            throw new IllegalArgumentException("the task does not use " + table);
        }
        return use.mention();
    }
}
