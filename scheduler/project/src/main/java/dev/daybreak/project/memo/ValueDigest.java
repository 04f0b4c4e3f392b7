package dev.daybreak.project.memo;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A SHA-256 hash of some values in their order, which is the same in every process. */
public final class ValueDigest {
    private static final int BYTES = 16;

    private final Hasher hasher = Hashing.sha256().newHasher();

    public ValueDigest add(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        hasher.putInt(bytes.length).putBytes(bytes);
        return this;
    }

    /**
     * Adds a value with all its parts, so that a setting which is added to a record later cannot be overlooked. Maps and sets
     * are sorted, since their order differs between processes. Anything else counts by its text, which for a secret is blank.
     */
    public ValueDigest addWhole(@Nullable Object value) {
        if (value instanceof Record parts) {
            for (RecordComponent part : parts.getClass().getRecordComponents()) {
                addWhole(valueOf(part, parts));
            }
        } else if (value instanceof Optional<?> optional) {
            addWhole(optional.stream().toList());
        } else if (value instanceof Map<?, ?> map) {
            addWhole(map.entrySet());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            addWhole(entry.getKey()).addWhole(entry.getValue());
        } else if (value instanceof Set<?> set) {
            addWhole(set.stream()
                    .map(item -> new ValueDigest().addWhole(item).finish())
                    .sorted()
                    .toList());
        } else if (value instanceof List<?> list) {
            hasher.putInt(list.size());
            list.forEach(this::addWhole);
        } else {
            add(String.valueOf(value));
        }
        return this;
    }

    /** Call it once. */
    public String finish() {
        return HexFormat.of().formatHex(hasher.hash().asBytes(), 0, BYTES);
    }

    private static Object valueOf(RecordComponent part, Record whole) {
        try {
            Method accessor = part.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(whole);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read " + part + " of " + whole.getClass(), e);
        }
    }
}
