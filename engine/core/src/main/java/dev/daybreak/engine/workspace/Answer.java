package dev.daybreak.engine.workspace;

import dev.daybreak.engine.RowsFormat;
import java.io.IOException;
import java.io.InputStream;

/**
 * The complete result of a reader's query, already written in the format that was asked for. The stream reads a
 * temporary file that is deleted when the {@link ReaderWorkspace} closes. From then on nothing can change the file, and
 * its space is freed once the stream is closed or the process has ended.
 */
public record Answer(RowsFormat.Written written, long bytes, InputStream content) implements AutoCloseable {
    @Override
    public void close() throws IOException {
        content.close();
    }
}
