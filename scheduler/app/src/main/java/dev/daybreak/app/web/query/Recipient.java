package dev.daybreak.app.web.query;

import com.google.common.net.PercentEscaper;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.engine.workspace.Answer;
import dev.daybreak.scheduler.reader.Reader;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Sends a query's answer to the HTTP client that asked, and notices when that client has gone. Every answer states its
 * length first, so one that breaks off cannot be mistaken for a whole one, even through a proxy that speaks HTTP/1.0.
 */
public final class Recipient implements Reader {
    private static final PercentEscaper RFC_8187 = new PercentEscaper("-._", false);

    private final Context ctx;
    private final EndPoint connection;
    private final RowsFormat format;
    private final String fileName;

    /** @param fileName without its ending; used if the format is a download's */
    Recipient(Context ctx, RowsFormat format, String fileName) {
        this.ctx = ctx;
        this.connection = connectionOf(ctx);
        this.format = format;
        this.fileName = fileName;
    }

    /** Tells whether the client of a request that is still open has gone. */
    public static BooleanSupplier leaving(Context ctx) {
        EndPoint connection = connectionOf(ctx);
        return () -> isClosed(connection);
    }

    /** As RFC 6266 has it: a plain name for old programs, and then the real one. */
    static String attachment(String name) {
        return "attachment; filename=\"" + name.replaceAll("[^\\w.-]", "_") + "\"; filename*=UTF-8''"
                + RFC_8187.escape(name.replaceAll("[\\\\/:*?\"<>|\\p{Cntrl}]", "_"));
    }

    @Override
    public boolean hasLeft() {
        return isClosed(connection);
    }

    @Override
    public void take(Answer answer, Duration elapsed) throws IOException {
        byte[] ending = new byte[0];
        if (format instanceof FileRows file) {
            ctx.contentType(file.contentType())
                    .header(Header.CONTENT_DISPOSITION, attachment(fileName + "." + file.label()));
        } else {
            ctx.contentType(ContentType.APPLICATION_JSON);
            ending = JsonRows.ending(answer.written(), elapsed);
        }
        ctx.res().setContentLengthLong(answer.bytes() + ending.length);
        try {
            // Javalin's own stream would compress the bytes, and so lose their length.
            OutputStream out = ctx.res().getOutputStream();
            answer.content().transferTo(out);
            out.write(ending);
            out.close();
        } catch (IOException e) {
            connection.close(e);
            throw e;
        }
    }

    /** Looking for the end of the input could swallow the start of a next request, so the connection serves no other. */
    private static EndPoint connectionOf(Context ctx) {
        ctx.header(Header.CONNECTION, "close");
        return ServletContextRequest.getServletContextRequest(ctx.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint();
    }

    /** Jetty does not read from a connection while its request is being answered, so it would not notice by itself. */
    private static boolean isClosed(EndPoint connection) {
        try {
            return connection.fill(BufferUtil.allocate(1024)) < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
