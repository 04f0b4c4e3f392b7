package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.workspace.Answer;
import java.io.IOException;
import java.time.Duration;

/** Whoever waits for an answer. Both methods are called on the same thread, which is not one of the web server's. */
public interface Reader {
    /** Asked several times a second. It must not wait. */
    boolean hasLeft();

    /** Called once the query has given up its place, so a slow reader keeps no other query from running. */
    void take(Answer answer, Duration elapsed) throws IOException;
}
