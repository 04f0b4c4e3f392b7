package dev.daybreak.engine.udf.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;

/**
 * Reads the files of an archive resource for a user's function. They are unpacked into memory and never to disk, so an
 * entry with a name such as {@code ../x} cannot overwrite anything.
 */
final class Archives {
    private static final String GZIP = "1f8b";
    private static final String ZIP = "504b";
    private static final Pattern DOTS_AND_SLASHES = Pattern.compile("^(\\.?/)+|/+$|^\\.$");

    private Archives() {}

    /**
     * The contents of the archive's files, in the order of their names.
     *
     * @param path a file or folder in it; empty for all
     */
    static List<byte[]> files(Path archive, String path) throws IOException {
        String wanted = bare(path);
        // A name that is not UTF-8 loses letters, so two files may come to have the same.
        ListMultimap<String, byte[]> found =
                MultimapBuilder.treeKeys().arrayListValues().build();
        try (InputStream file = new BufferedInputStream(Files.newInputStream(archive));
                InputStream bytes = startsWith(file, GZIP) ? new BufferedInputStream(new GZIPInputStream(file)) : file;
                ArchiveInputStream<?> entries = startsWith(bytes, ZIP)
                        ? new ZipArchiveInputStream(bytes, UTF_8.name(), true, true)
                        : new TarArchiveInputStream(bytes, UTF_8.name())) {
            for (ArchiveEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                String name = bare(entry.getName());
                if (!entry.isDirectory() && (wanted.isEmpty() || (name + "/").startsWith(wanted + "/"))) {
                    found.put(name, entries.readAllBytes());
                }
            }
            // The checksum of gzip comes last.
            ByteStreams.exhaust(bytes);
        }
        if (found.isEmpty()) {
            throw new FileNotFoundException(
                    archive.getFileName() + " holds no file" + (wanted.isEmpty() ? "" : " under " + wanted));
        }
        return List.copyOf(found.values());
    }

    private static boolean startsWith(InputStream bytes, String magic) throws IOException {
        bytes.mark(2);
        String first = HexFormat.of().formatHex(bytes.readNBytes(2));
        bytes.reset();
        return first.equals(magic);
    }

    private static String bare(String path) {
        return DOTS_AND_SLASHES.matcher(path).replaceAll("");
    }
}
