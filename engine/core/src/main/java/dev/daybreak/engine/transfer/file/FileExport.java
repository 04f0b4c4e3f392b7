package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.stage.Texts;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Writes rows to one file, which readers see whole or not at all. */
public final class FileExport {
    /** What makes a spreadsheet take a cell for a formula. */
    private static final Pattern FORMULA = Pattern.compile("^(\\s*[=+@＝＋－＠-]|[\\t\\r])");

    private static final int BUFFER = 1 << 16;

    private final String location;
    private final FileOptions options;
    private final Path file;
    private final Format format;
    private final boolean gzip;

    public FileExport(Locations locations, FileLayout layout) {
        location = layout.location();
        options = FileOptions.of(layout);
        file = locations.write(
                location, "data." + options.format().orElse(Format.CSV).extension() + (options.gzip() ? ".gz" : ""));
        String name = file.getFileName().toString();
        format = options.formatOf(name);
        gzip = options.isGzip(name) && format != Format.PARQUET;
        if (options.spreadsheetSafe() && format != Format.CSV && format != Format.TSV) {
            throw Option.SPREADSHEET_SAFE.refusal("is for CSV and TSV");
        }
    }

    /** Refuses a faulty statement while nothing is yet published. */
    public static void check(Locations locations, FileLayout layout) {
        Path file = new FileExport(locations, layout).file;
        Path folder = file;
        do {
            folder = requireNonNull(folder.getParent());
        } while (!Files.exists(folder));
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    "cannot write " + layout.location() + ": " + folder + " is no folder that can be written");
        }
    }

    public void deliver(TableFiles rows, Workbench bench) {
        Path written = bench.temporaryFile();
        bench.duckDb()
                .texts("COPY (SELECT %s FROM %s) TO %s (%s)"
                        .formatted(
                                rows.columns().stream().map(this::cell).collect(joining(", ")),
                                DuckDbSql.scan(rows),
                                DUCKDB.string(written.toAbsolutePath().toString()),
                                copyOptions()));
        Path folder = requireNonNull(file.getParent());
        // Beside the target, since only a move within one file system is atomic; hidden, so that no glob meets it.
        Path partial = folder.resolve(".daybreak-" + UUID.randomUUID() + ".partial");
        try {
            Disk.createFolder(folder);
            encode(written, partial, bench);
            Disk.sync(partial);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            Disk.sync(folder);
        } catch (CharacterCodingException e) {
            throw new DaybreakException(
                    ErrorCode.BAD_VALUE,
                    location + ": some values have characters that " + options.encoding() + " lacks",
                    e);
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalStateException("cannot write " + location + ": " + Throwables.getRootCause(e), e);
        } finally {
            if (Files.exists(partial)) {
                Disk.delete(partial);
            }
        }
    }

    private void encode(Path from, Path to, Workbench bench) throws IOException {
        Charset encoding = format == Format.PARQUET ? UTF_8 : options.encoding();
        try (InputStream in = bench.open(from);
                OutputStream stored = Files.newOutputStream(to);
                OutputStream out = gzip ? new GZIPOutputStream(stored, BUFFER) : stored) {
            if (options.spreadsheetSafe() && encoding.equals(UTF_8)) {
                // Without the mark, Excel reads the file in the system's old encoding.
                out.write("\ufeff".getBytes(UTF_8));
            }
            Encodings.recode(in, UTF_8, out, encoding);
        }
    }

    private String cell(FileColumn column) {
        DataType type = column.type();
        String value = DUCKDB.quote(column.name());
        if (format == Format.JSONL && type == Primitive.JSON) {
            return "CAST(" + value + " AS JSON) AS " + value;
        }
        if (format == Format.PARQUET || (format == Format.JSONL && type != Primitive.BINARY && !type.isTemporal())) {
            return value;
        }
        String text = Texts.of(value, type, options.spellings());
        String name = column.name();
        if (options.spreadsheetSafe()) {
            name = FORMULA.matcher(name).replaceFirst("'$0");
            if (!type.isNumeric()) {
                text = "regexp_replace(%s, %s, '''\\0')".formatted(text, DUCKDB.string(FORMULA.pattern()));
            }
        }
        return text + " AS " + DUCKDB.quote(name);
    }

    private String copyOptions() {
        // Written without quotes, a value that holds the delimiter could not be told from two.
        boolean quotesNamed = !options.quote().isEmpty();
        return switch (format) {
            case PARQUET -> "FORMAT parquet";
            case JSONL -> "FORMAT json";
            case CSV, TSV ->
                "FORMAT csv, HEADER %s, DELIMITER %s, QUOTE %s, ESCAPE %s, NULLSTR %s, NEW_LINE '%s'"
                        .formatted(
                                options.hasHeader(),
                                DUCKDB.string(options.delimiter().orElse(format.delimiter())),
                                DUCKDB.string(quotesNamed ? options.quote() : "\""),
                                DUCKDB.string(quotesNamed ? options.escape() : "\""),
                                DUCKDB.string(options.nullText()),
                                options.lineEnd().equals("\n") ? "\\n" : "\\r\\n");
        };
    }
}
