package dev.daybreak.engine.workspace;

import dev.daybreak.engine.Rows;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.syntax.Branching;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where a running script stands among the branches of its IFs, and so which of its statements are to run. */
final class Branches {
    private enum State {
        /** No condition of this IF has been true yet. */
        SEEKING,
        TAKING,
        /** A branch has been taken, or the whole IF lies in one that was not. */
        PAST
    }

    private final ProjectNames names;
    private final Deque<State> open = new ArrayDeque<>();
    private final Set<TableName> unwritten = new HashSet<>();

    Branches(ProjectNames names) {
        this.names = names;
    }

    /**
     * Moves on to the script's next statement, and tells whether it is to run. If that statement is the condition of an
     * IF or ELSE IF and is to run, the caller must pass its value to {@link #decide}.
     */
    boolean enter(Statement statement) {
        boolean running = open.isEmpty() || open.peek() == State.TAKING;
        if (statement instanceof Branching.If) {
            open.push(running ? State.SEEKING : State.PAST);
        } else if (statement instanceof Branching.ElseIf) {
            open.push(open.pop() == State.SEEKING ? State.SEEKING : State.PAST);
        } else if (statement instanceof Branching.EndIf) {
            open.pop();
            return false;
        } else if (!running) {
            unwritten.addAll(Lineage.of(List.of(statement), names).tables(TableUse.Kind::writesRows));
        }
        return statement instanceof Branching ? open.peek() == State.SEEKING : running;
    }

    /** @param condition one row with its value, of which NULL counts as false */
    void decide(Rows condition) {
        open.pop();
        open.push(Boolean.TRUE.equals(condition.values().get(0).get(0)) ? State.TAKING : State.SEEKING);
    }

    /** A statement that fails ends the IFs around it. */
    void abandon() {
        open.clear();
    }

    /** Whether a statement that was left out would have written the table. */
    boolean hasPassedOver(TableName table) {
        return unwritten.contains(table);
    }
}
