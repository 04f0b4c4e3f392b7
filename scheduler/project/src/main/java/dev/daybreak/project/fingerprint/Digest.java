package dev.daybreak.project.fingerprint;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/** A short hash of some texts, in their order. */
final class Digest {
    private static final int BYTES = 12;

    private Digest() {}

    static String of(List<String> parts) {
        byte[] hash = Hashing.sha256()
                .hashString(String.join("\0", parts), StandardCharsets.UTF_8)
                .asBytes();
        return HexFormat.of().formatHex(hash, 0, BYTES);
    }
}
