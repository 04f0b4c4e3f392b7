package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.workspace.Answer;
import java.io.IOException;
import java.time.Duration;

/**
 * The client that waits for a query's answer. Both methods are called on the same thread, which is not one of the web
 * server's.
 */
public interface Reader {
    /**
     * Whether the client has gone, so that its query can be ended. This is asked several times a second, and must not
     * block.
     */
    boolean hasLeft();

    /** Called once the query has given up its place, so a slow reader keeps no other query from running. */
    void take(Answer answer, Duration elapsed) throws IOException;
}
