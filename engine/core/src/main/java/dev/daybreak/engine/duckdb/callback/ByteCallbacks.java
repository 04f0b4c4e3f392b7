package dev.daybreak.engine.duckdb.callback;

import com.google.common.io.BaseEncoding;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Callbacks on bytes, which come and go in hexadecimal. */
final class ByteCallbacks {
    private static final HexFormat HEX = HexFormat.of();

    /** MaxCompute's limit on a value. */
    private static final int MOST_BYTES = 8 << 20;

    private static final int GZIP_SYSTEM_OFFSET = 9;
    private static final byte GZIP_UNIX = 3;

    private ByteCallbacks() {}

    static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("no character set '" + name + "'", e);
        }
    }

    static boolean canEncode(String text, String charset) {
        return charset(charset).newEncoder().canEncode(text);
    }

    static String encode(String text, String charset) {
        if (!canEncode(text, charset)) {
            throw new IllegalArgumentException(charset + " cannot encode '" + text + "'");
        }
        return HEX.formatHex(text.getBytes(charset(charset)));
    }

    static String decode(String bytes, String charset, String mode) {
        CodingErrorAction onBadBytes = switch (mode.toUpperCase(Locale.ROOT)) {
            case "NONE" -> CodingErrorAction.REPORT;
            case "IGNORE" -> CodingErrorAction.IGNORE;
            case "TRANSLIT" -> CodingErrorAction.REPLACE;
            default -> throw new IllegalArgumentException("no mode '" + mode + "'; use NONE, IGNORE or TRANSLIT");
        };
        try {
            return charset(charset)
                    .newDecoder()
                    .onMalformedInput(onBadBytes)
                    .onUnmappableCharacter(onBadBytes)
                    .decode(ByteBuffer.wrap(HEX.parseHex(bytes)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("X'" + bytes + "' is not text in " + charset, e);
        }
    }

    static @Nullable String sha2(String bytes, String bits) {
        if (!Set.of("0", "224", "256", "384", "512").contains(bits)) {
            return null;
        }
        try {
            return HEX.formatHex(MessageDigest.getInstance("SHA-" + (bits.equals("0") ? "256" : bits))
                    .digest(HEX.parseHex(bytes)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static String base32(String bytes) {
        return BaseEncoding.base32().encode(HEX.parseHex(bytes));
    }

    static String crc32(String bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(HEX.parseHex(bytes));
        return String.valueOf(checksum.getValue());
    }

    static String compress(String bytes) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(buffer)) {
            gzip.write(HEX.parseHex(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] compressed = buffer.toByteArray();
        // Java's header names no system; this makes the bytes those that MaxCompute gives.
        compressed[GZIP_SYSTEM_OFFSET] = GZIP_UNIX;
        return HEX.formatHex(compressed);
    }

    static String decompress(String bytes) {
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(HEX.parseHex(bytes)))) {
            byte[] plain = gzip.readNBytes(MOST_BYTES);
            if (gzip.read() >= 0) {
                throw new IllegalArgumentException(
                        "decompress: the result is over the limit of " + MOST_BYTES + " bytes");
            }
            return HEX.formatHex(plain);
        } catch (IOException e) {
            throw new IllegalArgumentException("decompress: X'" + bytes + "' is not gzip data", e);
        }
    }
}
