package dev.daybreak.engine.transfer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import dev.daybreak.engine.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the longest record that DuckDB's CSV reader is told to expect. A small limit saves memory, because the reader
 * holds several buffers of at least twice that size. A longer record normally fails the reading, which is then repeated
 * more slowly. But DuckDB silently drops the file's last record if it is longer than a buffer, so the small limit is
 * used only when the last record is known to fit.
 */
final class RecordLimit {
    /** Handing small buffers from thread to thread would cost a large file's load a tenth more processor time. */
    static final int QUICK_BUFFER = 16 << 20;

    private static final int USUAL = 1 << 20;
    private static final int TAIL = 1 << 16;

    private RecordLimit() {}

    static int bufferFor(int limit) {
        return 2 * limit;
    }

    /**
     * The small limit wherever the last record is known to fit, as a short line that no quotes tie to the one before.
     */
    static int of(Path file, CsvDialect dialect) {
        boolean lastFits = size(file) <= bufferFor(USUAL)
                || lastLine(file).filter(line -> !dialect.hasStrayQuote(line)).isPresent();
        return lastFits ? USUAL : Records.LONGEST;
    }

    /** Whether the last record may be too long even for the largest buffer. */
    static boolean mayLoseLastRecord(Path file, CsvDialect dialect) {
        return size(file) > bufferFor(Records.LONGEST)
                && lastLine(file)
                        .filter(line -> !closesAnEarlierQuote(line, dialect))
                        .isEmpty();
    }

    private static boolean closesAnEarlierQuote(String line, CsvDialect dialect) {
        String quote = dialect.quote();
        return !quote.isEmpty()
                && CharMatcher.anyOf(quote).countIn(line.replace(dialect.escape() + quote, "")) % 2 == 1;
    }

    /** The last line that is not blank, if it is short. */
    private static Optional<String> lastLine(Path file) {
        byte[] tail = Disk.unchecked(() ->
                MoreFiles.asByteSource(file).slice(size(file) - TAIL, TAIL).read());
        List<String> lines = new String(tail, UTF_8).stripTrailing().lines().toList();
        return lines.size() > 1 ? Optional.of(lines.get(lines.size() - 1)) : Optional.empty();
    }

    private static long size(Path file) {
        return Disk.unchecked(() -> Files.size(file));
    }
}
