package dev.daybreak.sql.flow;

import dev.daybreak.sql.table.TableName;

/**
 * Says that a column which a script writes depends on a column which it reads.
 *
 * @param assumed whether the dependency could not be worked out, and is only assumed. Both ends then stand for every
 *     column of their tables.
 */
public record Link(TableColumn source, TableColumn target, Influence.Use use, boolean assumed) {
    public static Link assumed(TableName source, TableName target) {
        return new Link(TableColumn.rowsOf(source), TableColumn.rowsOf(target), Influence.Use.VALUE, true);
    }

    /** Whether it goes on from where another ends. What decides a table's rows bears on all its columns. */
    boolean continues(Link earlier) {
        return source.table().equals(earlier.target.table())
                && (assumed || earlier.target.isRows() || source.equals(earlier.target));
    }

    Link after(Link earlier) {
        if (assumed || earlier.assumed) {
            return assumed(earlier.source.table(), target.table());
        }
        return new Link(earlier.source, target, earlier.use.then(use), false);
    }
}
