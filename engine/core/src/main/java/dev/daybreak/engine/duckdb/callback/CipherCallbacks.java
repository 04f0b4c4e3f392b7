package dev.daybreak.engine.duckdb.callback;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-GCM-256 on bytes in hexadecimal. A ciphertext is the initial vector, the encrypted bytes and the tag. */
final class CipherCallbacks {
    private static final HexFormat HEX = HexFormat.of();
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int KEY_BYTES = 32;
    private static final int VECTOR_BYTES = 12;
    private static final int TAG_BYTES = 16;

    private CipherCallbacks() {}

    static String encrypt(String plain, String key, String authenticated) {
        byte[] vector = new byte[VECTOR_BYTES];
        RANDOM.nextBytes(vector);
        return HEX.formatHex(vector) + run(Cipher.ENCRYPT_MODE, vector, plain, key, authenticated);
    }

    static String decrypt(String encrypted, String key, String authenticated) {
        if (encrypted.length() < 2 * (VECTOR_BYTES + TAG_BYTES)) {
            throw new IllegalArgumentException("sym_decrypt: X'" + encrypted + "' is too short for a ciphertext");
        }
        byte[] vector = HEX.parseHex(encrypted, 0, 2 * VECTOR_BYTES);
        return run(Cipher.DECRYPT_MODE, vector, encrypted.substring(2 * VECTOR_BYTES), key, authenticated);
    }

    private static String run(int direction, byte[] vector, String input, String key, String authenticated) {
        if (key.length() != 2 * KEY_BYTES) {
            throw new IllegalArgumentException("a key has " + KEY_BYTES + " bytes, not " + key.length() / 2);
        }
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    direction,
                    new SecretKeySpec(HEX.parseHex(key), "AES"),
                    new GCMParameterSpec(TAG_BYTES * Byte.SIZE, vector));
            cipher.updateAAD(HEX.parseHex(authenticated));
            return HEX.formatHex(cipher.doFinal(HEX.parseHex(input)));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(
                    "sym_decrypt: the key or the authenticated data does not fit the ciphertext", e);
        }
    }
}
