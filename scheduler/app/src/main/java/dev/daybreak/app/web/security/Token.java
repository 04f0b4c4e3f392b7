package dev.daybreak.app.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An access token, kept in a file, which also signs the session cookies of those who sign in with it. Deleting the file
 * and restarting the server makes a new token, and so ends all those sessions.
 */
public final class Token {
    static final Duration SESSION = Duration.ofDays(30);

    private static final int RANDOM_BYTES = 32;
    private static final Pattern WELL_FORMED = Pattern.compile("[\\w-]{20,200}");
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    private final String secret;

    private Token(String secret) {
        this.secret = secret;
    }

    /** Reads the file, and makes it on first use. */
    static Token in(Path file) throws IOException {
        if (!Files.exists(file)) {
            create(file);
        }
        // A copy or a restored archive may have widened them. A mounted secret cannot be changed.
        if (Files.isWritable(file) && !Files.getPosixFilePermissions(file).equals(OWNER_ONLY)) {
            Files.setPosixFilePermissions(file, OWNER_ONLY);
        }
        String secret = new String(Files.readAllBytes(file), UTF_8)
                .replace("\uFEFF", "")
                .strip();
        if (!WELL_FORMED.matcher(secret).matches()) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    file + " must hold 20 to 200 letters, digits, _ or -; delete it to get a new token");
        }
        return new Token(secret);
    }

    /** The file appears whole, and of two servers that start together only one makes it. */
    private static void create(Path file) throws IOException {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        Path folder = Files.createDirectories(file.getParent());
        Path draft = Files.createTempFile(folder, "token", "", PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        try {
            Files.writeString(draft, HexFormat.of().formatHex(random) + "\n");
            Files.move(draft, file);
        } catch (FileAlreadyExistsException lostTheRace) {
            Files.delete(draft);
        }
    }

    public String reveal() {
        return secret;
    }

    boolean is(String offered) {
        return same(secret, offered);
    }

    /** Browsers share cookies between the ports of a host, so each project needs a name of its own. */
    String cookieName() {
        return "daybreak_" + signature("cookie name").substring(0, 8);
    }

    /** A cookie's value: its expiry, signed. The token cannot be had from it. */
    String newSession(Instant now) {
        return session(now.plus(SESSION).getEpochSecond());
    }

    boolean acceptsSession(String session, Instant now) {
        Long expiry = Longs.tryParse(session.split("\\.", 2)[0]);
        return expiry != null && expiry > now.getEpochSecond() && same(session(expiry), session);
    }

    private String session(long expiry) {
        return expiry + "." + signature("session until " + expiry);
    }

    private String signature(String text) {
        return Hashing.hmacSha256(secret.getBytes(UTF_8))
                .hashString(text, UTF_8)
                .toString();
    }

    private static boolean same(String expected, String offered) {
        return MessageDigest.isEqual(expected.getBytes(UTF_8), offered.getBytes(UTF_8));
    }
}
