package dev.daybreak.engine.duckdb;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Daybreak and a worker say to each other, over the worker's standard streams. Daybreak sends {@link Run}, answers
 * each {@link Call} with {@link Return}s, and is then told that the statement is {@link Done} or has {@link Failed}.
 */
sealed interface Message extends Serializable {
    /** @param mostBytes the memory beyond which the worker ends itself */
    record Run(Setup setup, long mostBytes, String sql) implements Message {}

    /** A batch of rows for a user's function. Several of DuckDB's threads may each have one open. */
    record Call(long id, String handle, List<String> rows) implements Message {}

    /** @param results the next of the call's; null if the function failed */
    record Return(long id, @Nullable List<@Nullable String> results) implements Message {}

    /** @param small whether the worker has given its memory back, and so is worth keeping */
    record Done(Result result, boolean small) implements Message {}

    record Failed(String error, boolean small) implements Message {}

    /** One end of the conversation. Any thread may send, and one receives. */
    final class Pipe {
        private static final ObjectInputFilter PLAIN_VALUES =
                ObjectInputFilter.Config.createFilter("java.base/*;dev.daybreak.engine.duckdb.*;!*");

        private final InputStream in;
        private final OutputStream out;

        Pipe(InputStream in, OutputStream out) {
            this.in = new BufferedInputStream(in);
            this.out = out;
        }

        /** Each message is a stream of its own, since a stream keeps hold of every object that has passed through it. */
        synchronized void send(Message message) throws IOException {
            var objects = new ObjectOutputStream(out);
            objects.writeObject(message);
            objects.flush();
        }

        /** @throws java.io.EOFException if the other process has ended */
        Message receive() throws IOException {
            var objects = new ObjectInputStream(in);
            objects.setObjectInputFilter(PLAIN_VALUES);
            try {
                return (Message) objects.readObject();
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
    }
}
