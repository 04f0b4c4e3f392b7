package dev.daybreak.sql.plan;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Optional;

/**
 * What running one statement will do, after its names and types have been resolved. Whatever the schemas can decide has
 * been decided: a table to be created does not exist yet (unless it is replaced), a table to be dropped does, and a
 * statement that IF [NOT] EXISTS skips has become {@link Nothing}.
 */
public sealed interface Plan {
    /** The relations that running this plan computes. */
    default List<Relation> relations() {
        return List.of();
    }

    <R> R accept(Visitor<R> visitor);

    /** Has no defaults, so that a new case cannot be overlooked. */
    interface Visitor<R> {
        R visit(Nothing node);

        R visit(Unchecked node);

        R visit(Query node);

        R visit(Write node);

        R visit(Rewrite node);

        R visit(CreateTable node);

        R visit(CreateView node);

        R visit(Drop node);

        R visit(Alter node);

        R visit(LoadFiles node);

        R visit(LoadQuery node);

        R visit(UnloadFiles node);

        R visit(UnloadTable node);

        R visit(AddResource node);

        R visit(DropResource node);

        R visit(CreateFunction node);

        R visit(DropFunction node);

        R visit(ShowPartitions node);

        R visit(ShowObjects node);

        R visit(Explain node);
    }

    /** SET, a variable's assignment, or any other statement that leaves the warehouse as it is and shows nothing. */
    record Nothing() implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Only where schemas are incomplete: the statement uses a table or function whose definition is not known.
     *
     * @param redefined the table that the statement would have defined, which is now unknown too
     */
    record Unchecked(Optional<TableName> redefined) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** SELECT or READ: rows to show. */
    record Query(Relation rows) implements Plan {
        @Override
        public List<Relation> relations() {
            return List.of(rows);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * One INSERT, or those of a multi-insert, which all read the tables as they were before the statement.
     */
    record Write(List<Insert> inserts) implements Plan {
        @Override
        public List<Relation> relations() {
            return Lists.mapped(inserts, Insert::rows);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * The rows have the names and types of all the table's columns, static partition keys included.
     *
     * @param filled the columns that the statement's query fills, in its order
     * @param selected what that query calls its own
     */
    record Insert(Target target, Relation rows, List<String> filled, List<String> selected) {
        public Insert(Target target, Relation rows) {
            this(target, rows, List.of(), List.of());
        }
    }

    /**
     * UPDATE, DELETE or MERGE. Run {@code changes}, then overwrite each partition that it names with its rows of
     * {@link #rowsOf}, also if none is left.
     *
     * @param changes a row for each partition that changes: its keys as STRING, then the number of changed rows, which
     *     is 0 in the only row of an unpartitioned table that stays as it is
     * @param rows all the rows of the table after the statement
     */
    record Rewrite(TableSchema table, Relation changes, Relation rows) implements Plan {
        /** The new rows of some partitions, in a form that prunes to them. */
        public Relation rowsOf(List<Partition> partitions) {
            return table.isPartitioned() ? new Relation.Filter(rows, Conditions.inPartitions(rows, partitions)) : rows;
        }

        @Override
        public List<Relation> relations() {
            return List.of(changes);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * With {@code replace} a table of that name exists and goes, after {@code rows} have been computed.
     *
     * @param rows those of AS, with the names and types of all the table's columns
     * @param external the files of an external table
     * @param temporary whether only the script sees it, until it ends
     */
    record CreateTable(
            TableSchema table,
            boolean replace,
            Optional<Relation> rows,
            Optional<FileLayout> external,
            boolean temporary)
            implements Plan {
        public CreateTable(TableSchema table, boolean replace, Optional<Relation> rows, Optional<FileLayout> external) {
            this(table, replace, rows, external, false);
        }

        @Override
        public List<Relation> relations() {
            return rows.stream().toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Replaces any view of that name. */
    record CreateView(View view) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Drop(TableName name, boolean view) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Alter(TableName name, TableChange change) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record LoadFiles(Target target, FileLayout files) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code query} is in the other database's own dialect. */
    record LoadQuery(Target target, String connection, String query, Optional<Increment> increment) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record UnloadFiles(Relation rows, FileLayout files) implements Plan {
        @Override
        public List<Relation> relations() {
            return List.of(rows);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record UnloadTable(Relation rows, RemoteTarget target) implements Plan {
        @Override
        public List<Relation> relations() {
            return List.of(rows);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code ADD PY | FILE | ARCHIVE | TABLE}. */
    record AddResource(Resource resource, boolean replace) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record DropResource(String name, boolean ifExists) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record CreateFunction(UserFunction function, boolean replace) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record DropFunction(String name, boolean ifExists) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** SHOW PARTITIONS. DESC and SHOW CREATE TABLE need only schemas, so they arrive as a {@link Query}. */
    record ShowPartitions(TableSchema table, PartitionFilter partitions) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Lists the names in a namespace, empty for the project's own, that match a regular expression whole. */
    record ShowObjects(ObjectKind kind, String namespace, String pattern) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Shows how the plan's relations would run, and runs nothing. */
    record Explain(Plan plan) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    enum ObjectKind {
        TABLES,
        VIEWS,
        FUNCTIONS,
        RESOURCES
    }
}
