package dev.daybreak.engine.transfer.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Opens the parts of a workbook's ZIP archive, and guards against one that unpacks to a huge size. The sizes that the
 * parts declare must together fit the limit, and reading a part fails as soon as it gives more bytes than it declared.
 */
final class Archive implements Closeable {
    private final ZipFile zip;
    private final Runnable checkNotCancelled;
    private final Map<String, ZipEntry> parts = new HashMap<>();

    private Archive(ZipFile zip, Runnable checkNotCancelled) {
        this.zip = zip;
        this.checkNotCancelled = checkNotCancelled;
    }

    static Archive open(Path file, Runnable checkNotCancelled) throws IOException {
        Archive archive;
        try {
            archive = new Archive(new ZipFile(file.toFile(), ISO_8859_1), checkNotCancelled);
        } catch (ZipException | EOFException noArchive) {
            throw Signature.insteadOfWorkbook(file);
        }
        try {
            archive.listParts();
            return archive;
        } catch (BadWorkbook e) {
            archive.close();
            throw e;
        }
    }

    boolean has(String part) {
        return parts.containsKey(key(part));
    }

    /** For a part whose content will be kept in memory. */
    Xml smallXml(String part) throws IOException {
        if (entry(part).getSize() > 128 << 20) {
            throw new BadWorkbook("has a part " + part + " that unpacks to more than 128 MiB");
        }
        return xml(part);
    }

    Xml xml(String part) throws IOException {
        return new Xml(bytes(part), part);
    }

    /** The checksum, which {@link ZipFile} ignores, is compared when the end is reached. */
    InputStream bytes(String part) throws IOException {
        ZipEntry entry = entry(part);
        CRC32 checksum = new CRC32();
        return new ProxyInputStream(new CheckedInputStream(zip.getInputStream(entry), checksum)) {
            private long unpacked;

            @Override
            protected void afterRead(int count) {
                checkNotCancelled.run();
                unpacked += Math.max(0, count);
                if (unpacked > entry.getSize()) {
                    throw BadWorkbook.damaged(part + " unpacks to more than the archive declares");
                }
                if (count < 0 && checksum.getValue() != entry.getCrc()) {
                    throw BadWorkbook.damaged(part + " does not match its checksum");
                }
            }

            @Override
            protected void handleIOException(IOException e) throws IOException {
                if (e instanceof ZipException || e instanceof EOFException) {
                    throw BadWorkbook.damaged(part + " cannot be unpacked");
                }
                throw e;
            }
        };
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private void listParts() {
        long room = Limits.UNPACKED_BYTES;
        for (ZipEntry entry : Collections.list(zip.entries())) {
            if (entry.getSize() < 0 || entry.getSize() > room) {
                throw new BadWorkbook("unpacks to more than " + Limits.UNPACKED + ", the limit for a workbook");
            }
            room -= entry.getSize();
            if (parts.put(key(entry.getName()), entry) != null && !entry.isDirectory()) {
                throw BadWorkbook.damaged("it has two parts named " + entry.getName());
            }
        }
    }

    private ZipEntry entry(String part) {
        ZipEntry entry = parts.get(key(part));
        if (entry == null) {
            throw BadWorkbook.damaged("it lacks its part " + part);
        }
        return entry;
    }

    /** Names of parts ignore letter case, and some writers on Windows join them with backslashes. */
    private static String key(String part) {
        return part.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }
}
