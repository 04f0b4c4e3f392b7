package dev.daybreak.scheduler.operation;

import dev.daybreak.engine.workspace.StatementResult;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.syntax.Write;
import java.util.function.Supplier;

/** A read-only SQL session over unpublished data: the rows that a check holds back, or the tables of a trial. */
final class ReadingSession implements SqlSession {
    private final String subject;
    private final Supplier<Workspace> fresh;
    private final Runnable onClose;
    private volatile Workspace workspace;

    /** @param subject what a message calls the data */
    ReadingSession(String subject, Supplier<Workspace> fresh, Runnable onClose) {
        this.subject = subject;
        this.fresh = fresh;
        this.onClose = onClose;
        this.workspace = fresh.get();
    }

    @Override
    public StatementResult execute(Statement statement) {
        if (statement instanceof Write || statement instanceof Definition || statement instanceof Transfer) {
            throw statement.error(ErrorCode.USAGE, subject + " can only be read");
        }
        try {
            return workspace.execute(statement);
        } catch (RuntimeException e) {
            workspace.close();
            workspace = fresh.get();
            throw e;
        }
    }

    @Override
    public void cancel() {
        workspace.cancel();
    }

    @Override
    public void close() {
        workspace.close();
        onClose.run();
    }
}
