package dev.daybreak.sql.print;

import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.plan.Relation;
import java.util.function.Function;

/** Prints plans for an engine. */
public final class SqlPrinter {
    private SqlPrinter() {}

    /**
     * A query that returns the relation's rows, in its order if it has one, under the names of its fields.
     *
     * @param scanSql what to put after FROM to read a scan's rows: a name, a table function or a query in
     *     parentheses, without an alias. It must have the table's columns under their own names.
     */
    public static String print(Relation relation, Dialect dialect, Function<Relation.Scan, String> scanSql) {
        return print(relation, dialect, (scan, read) -> scanSql.apply(scan));
    }

    /** The same, for a caller that knows more about the tables. */
    public static String print(Relation relation, Dialect dialect, StoredData data) {
        AddedFields fields = new AddedFields();
        Relation guarded = Guards.adapt(SeededDraws.adapt(relation, fields), fields);
        Relation drawn = RandomValues.adapt(guarded, fields);
        if (dialect == Dialect.SPARK) {
            return new RelationPrinter(
                            dialect, scan -> data.sql(scan, scan.table().allColumns()), data::largest)
                    .statement(SparkPlans.adapt(drawn));
        }
        UnreadColumns without = new UnreadColumns(drawn);
        return new RelationPrinter(
                        dialect,
                        scan -> data.sql(without.original(scan), scan.table().allColumns()),
                        data::largest)
                .statement(without.plan());
    }
}
