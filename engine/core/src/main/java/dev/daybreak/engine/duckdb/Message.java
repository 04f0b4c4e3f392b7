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
 * each {@link Call} with {@link Return}s, and is then told that the statement is {@link Done} or has {@link Failed}, or
 * that its rows were {@link Refused}.
 */
sealed interface Message extends Serializable {
    /**
     * @param mostBytes the memory beyond which the worker ends itself
     * @param export null if the rows are to be sent back. Otherwise the result is one row: how many were written, and
     *     whether there were more.
     */
    record Run(
            Setup setup,
            long mostBytes,
            String sql,
            @Nullable Export export) implements Message {}

    /** A batch of rows for a user's function. Several of DuckDB's threads may each have one open. */
    record Call(long id, String handle, List<String> rows) implements Message {}

    /** @param results the next of the call's; null if the function failed */
    record Return(long id, @Nullable List<@Nullable String> results) implements Message {}

    /** @param small whether the worker has given its memory back, and so is worth keeping */
    record Done(Result result, boolean small) implements Message {}

    record Failed(String error, boolean small) implements Message {}

    /** The rows of an export do not fit its format. */
    record Refused(String code, String reason, boolean small) implements Message {}

    /** One end of the conversation. Any thread may send, and one receives. */
    final class Pipe {
        private static final ObjectInputFilter PLAIN_VALUES =
                ObjectInputFilter.Config.createFilter("java.base/*;dev.daybreak.engine.duckdb.*;!*");

        /** An export's format may be any class of Daybreak's, and only Daybreak sends one. */
        private static final ObjectInputFilter ORDERS =
                ObjectInputFilter.Config.createFilter("java.base/*;dev.daybreak.**;!*");

        private final ObjectInputFilter accepted;
        private final InputStream in;
        private final OutputStream out;

        static Pipe toWorker(Process worker) {
            return new Pipe(worker.getInputStream(), worker.getOutputStream(), PLAIN_VALUES);
        }

        static Pipe toDaybreak() {
            return new Pipe(System.in, System.out, ORDERS);
        }

        private Pipe(InputStream in, OutputStream out, ObjectInputFilter accepted) {
            this.accepted = accepted;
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
            objects.setObjectInputFilter(accepted);
            try {
                return (Message) objects.readObject();
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
    }
}
