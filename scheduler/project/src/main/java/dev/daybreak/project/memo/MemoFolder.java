package dev.daybreak.project.memo;

import com.google.common.io.MoreFiles;
import dev.daybreak.project.config.Redaction;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * Keeps the memos of the projects that were validated last, in one file for each. A file that is missing, damaged or written
 * under other conditions counts as empty, and one that cannot be written is left as it is. Both only cost time.
 *
 * @param folder one that holds nothing else, since old files in it are deleted
 * @param build identifies the program, whose answers may differ from those of any other build
 */
public record MemoFolder(Path folder, String build) {
    private static final int MOST_FILES = 16;
    private static final int MOST_BYTES = 16 << 20;

    /**
     * The memos by the paths of their scripts.
     *
     * @param conditions a digest of everything that all the memos depend on
     */
    public Map<String, Memo> read(Path project, String conditions) {
        try {
            Path file = fileOf(project);
            if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
                return Map.of();
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
            String seal = in.readUTF();
            byte[] content = in.readAllBytes();
            return seal.equals(sealOf(content, conditions)) ? decode(content) : Map.of();
        } catch (IOException unreadable) {
            return Map.of();
        }
    }

    /** Replaces a project's memos in one step, so that another process reads either the old ones or the new. */
    public void write(Path project, String conditions, Map<String, Memo> memos, Redaction secrets) {
        try {
            byte[] content = encode(memos, secrets);
            Files.createDirectories(folder);
            makeRoom();
            // Only its owner can read a temporary file.
            Path draft = Files.createTempFile(folder, null, null);
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                out.writeUTF(sealOf(content, conditions));
                out.write(content);
            }
            Files.move(draft, fileOf(project), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException unwritable) {
            // The next run does the work again. A draft that is left behind is deleted in its turn.
        }
    }

    private Path fileOf(Path project) {
        return folder.resolve(new ValueDigest().add(project.toString()).finish());
    }

    /** One comparison of seals tells whether a file is whole, and was written by this build under these conditions. */
    private String sealOf(byte[] content, String conditions) {
        CRC32 checksum = new CRC32();
        checksum.update(content);
        return new ValueDigest()
                .add(build)
                .add(conditions)
                .add(Long.toString(checksum.getValue()))
                .finish();
    }

    private void makeRoom() throws IOException {
        Map<Path, Long> times = new HashMap<>();
        MoreFiles.listFiles(folder)
                .forEach(file -> times.put(file, file.toFile().lastModified()));
        List<Path> newestFirst = new ArrayList<>(times.keySet());
        newestFirst.sort(Comparator.comparing((Path file) -> times.getOrDefault(file, 0L))
                .reversed());
        for (int i = MOST_FILES - 1; i < newestFirst.size(); i++) {
            Files.deleteIfExists(newestFirst.get(i));
        }
    }

    private static Map<String, Memo> decode(byte[] content) throws IOException {
        Map<String, Memo> memos = new HashMap<>();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(content));
        while (in.available() > 0) {
            memos.put(in.readUTF(), MemoFormat.read(in));
        }
        return memos;
    }

    /** A name or a warning may have been built from a variable, so a memo in which a secret shows is left out. */
    private static byte[] encode(Map<String, Memo> memos, Redaction secrets) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        memos.forEach((path, memo) -> encode(path, memo)
                .filter(entry -> content.size() + entry.length < MOST_BYTES - 100)
                .filter(entry -> !secrets.findsAnyIn(new String(entry, StandardCharsets.UTF_8)))
                .ifPresent(content::writeBytes));
        return content.toByteArray();
    }

    private static Optional<byte[]> encode(String path, Memo memo) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(entry)) {
            out.writeUTF(path);
            MemoFormat.write(out, memo);
            return Optional.of(entry.toByteArray());
        } catch (IOException beyondTheFormat) {
            return Optional.empty();
        }
    }
}
