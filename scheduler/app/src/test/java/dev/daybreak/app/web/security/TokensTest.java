package dev.daybreak.app.web.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
    private static final Instant NOW = Instant.parse("2022-11-04T03:00:00Z");

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(strings = {"token", "reader-token"})
    void lastAcrossRestartsAndNarrowWidenedPermissions(String file) throws IOException {
        Tokens first = Tokens.in(home);
        Files.setPosixFilePermissions(home.resolve(file), PosixFilePermissions.fromString("rw-r--r--"));

        Tokens second = Tokens.in(home);
        assertThat(second.operator().reveal()).isEqualTo(first.operator().reveal());
        assertThat(second.reader().reveal()).isEqualTo(first.reader().reveal());
        assertThat(Files.getPosixFilePermissions(home.resolve(file)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"token", "reader-token"})
    void anEmptyFileIsNoToken(String file) throws IOException {
        Files.writeString(home.resolve(file), "\n");
        assertThatThrownBy(() -> Tokens.in(home))
                .hasMessageContaining(home.resolve(file) + " must hold")
                .hasMessageContaining("delete it to get a new token");
    }

    @Test
    void aFileThatWindowsHasSavedHoldsTheSameToken() throws IOException {
        Files.writeString(home.resolve("reader-token"), "\uFEFF" + "a".repeat(30) + "\r\n");
        assertThat(Tokens.in(home).reader().reveal()).isEqualTo("a".repeat(30));
    }

    @Test
    void theSameTextInBothFilesIsRefused() throws IOException {
        Files.writeString(home.resolve("token"), "a".repeat(30));
        Files.writeString(home.resolve("reader-token"), "a".repeat(30) + "\n");
        assertThatThrownBy(() -> Tokens.in(home)).hasMessageContaining("so every reader could act");
    }

    @Test
    void aSessionEndsWithItsTimeAndWithItsToken() throws IOException {
        Token token = Tokens.in(home).operator();
        String session = token.newSession(NOW);

        assertThat(token.acceptsSession(session, NOW.plus(Token.SESSION).minusSeconds(1)))
                .isTrue();
        assertThat(token.acceptsSession(session, NOW.plus(Token.SESSION))).isFalse();
        assertThat(token.acceptsSession("9" + session, NOW)).isFalse();
        assertThat(Tokens.in(home).reader().acceptsSession(session, NOW)).isFalse();
    }
}
