package dev.daybreak.app.web.http;

import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;

/** What a request may do. Each level includes those before it. */
public enum Access {
    /** Signing in and out, and {@code /healthz}. */
    NONE,
    READ,
    ACT;

    /** A reader has asked for an action. Unlike other refusals with 403, signing in again gets past it. */
    public static final class ReadOnlyException extends HttpResponseException {
        private static final long serialVersionUID = 1L;

        private ReadOnlyException() {
            super(
                    HttpStatus.FORBIDDEN.getCode(),
                    "a reader cannot act; this action needs the token in .daybreak/token");
        }
    }

    public boolean allows(Access needed) {
        return compareTo(needed) >= 0;
    }

    /** The higher of the two. */
    public Access or(Access other) {
        return allows(other) ? this : other;
    }

    /** Refuses with 401 where there is no token, and with 403 where it is the reader's. */
    public void require(Access needed) {
        if (allows(needed)) {
            return;
        }
        if (this == READ) {
            throw new ReadOnlyException();
        }
        throw new UnauthorizedResponse(
                needed == ACT
                        ? "this action needs the token in .daybreak/token"
                        : "reading needs a token, such as the one in .daybreak/reader-token");
    }
}
