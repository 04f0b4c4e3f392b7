package dev.daybreak.engine.udf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.io.ByteStreams;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Checks a Java function's jars and zip files against their checksums before a worker loads them. The worker does not
 * verify checksums, so it could otherwise use a damaged file unnoticed.
 */
final class Jars {
    private static final long MOST_UNPACKED_BYTES = 2048L << 20;

    private record Version(File file, long size, long modified) {}

    private static final Cache<Version, Boolean> SOUND =
            CacheBuilder.newBuilder().maximumSize(1000).build();

    private Jars() {}

    /** @throws DaybreakException if the function has no jar, or a damaged one */
    static void check(FunctionCode code) {
        if (code.jars().isEmpty()) {
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED,
                    code.name() + " lists no code; create it AS 'com.acme.Class' USING 'file.jar',"
                            + " or AS 'module.Class' USING 'module.py'");
        }
        code.jars().forEach(jar -> check(code, jar, "jar", UTF_8));
        code.resources().stream()
                .filter(file -> file.kind() == Resource.Kind.ARCHIVE && file.hasExtension(".zip"))
                // The names in a zip file may be in any encoding, and this one accepts all bytes.
                .forEach(zip -> check(code, zip, "zip file", ISO_8859_1));
    }

    private static void check(FunctionCode code, FunctionCode.File resource, String kind, Charset names) {
        File file = new File(resource.path());
        Version version = new Version(file, file.length(), file.lastModified());
        try {
            if (SOUND.getIfPresent(version) == null) {
                readThrough(file, names);
                SOUND.put(version, true);
            }
        } catch (IOException | IllegalArgumentException damaged) {
            throw new DaybreakException(
                    FunctionError.JAVA_ERROR,
                    "%s cannot be loaded: %s is damaged, or is no %s (%s); copy or build it again"
                            .formatted(code.name(), resource.name(), kind, damaged.getMessage()),
                    damaged);
        }
    }

    private static void readThrough(File file, Charset names) throws IOException {
        try (ZipFile jar = new ZipFile(file, names)) {
            List<? extends ZipEntry> entries = Collections.list(jar.entries());
            if (entries.stream().mapToDouble(ZipEntry::getSize).sum() > MOST_UNPACKED_BYTES) {
                throw new ZipException("it unpacks to more than " + (MOST_UNPACKED_BYTES >> 20) + " MB");
            }
            for (ZipEntry entry : entries) {
                try (var content = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
                    ByteStreams.exhaust(ByteStreams.limit(content, entry.getSize() + 1));
                    if (content.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException(entry.getName() + " fails its checksum");
                    }
                }
            }
        }
    }
}
