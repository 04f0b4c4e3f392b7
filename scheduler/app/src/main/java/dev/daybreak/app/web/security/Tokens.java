package dev.daybreak.app.web.security;

import dev.daybreak.app.web.http.Access;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * A server's secrets.
 *
 * @param operator allows everything
 * @param reader allows reading
 */
public record Tokens(Token operator, Token reader) {

    /** Reads the two files in Daybreak's folder, and makes whichever is missing. */
    public static Tokens in(Path home) throws IOException {
        Path operatorFile = home.resolve("token");
        Token operator = Token.in(operatorFile);
        Token reader = Token.in(readerFile(home));
        if (operator.is(reader.reveal())) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    readerFile(home) + " holds the same token as " + operatorFile
                            + ", so every reader could act; delete both to get new ones");
        }
        return new Tokens(operator, reader);
    }

    public static Path readerFile(Path home) {
        return home.resolve("reader-token");
    }

    /** The level of the highest stored token for which a request has proof. */
    Access provenBy(Predicate<Token> proof) {
        if (proof.test(operator)) {
            return Access.ACT;
        }
        return proof.test(reader) ? Access.READ : Access.NONE;
    }
}
