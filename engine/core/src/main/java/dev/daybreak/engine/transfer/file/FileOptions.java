package dev.daybreak.engine.transfer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.engine.transfer.stage.Spellings;
import dev.daybreak.engine.transfer.tidy.Treatment;
import dev.daybreak.sql.plan.FileLayout;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * The format and properties that a statement gives for its files, parsed, validated and with defaults filled in.
 *
 * @param quote empty if values are never quoted
 * @param headerLines how many lines precede the data; empty to find the header by its names
 * @param nullText what an unquoted NULL looks like
 * @param dump whether the text is a database's dump, in which an escape counts outside quotes too
 * @param spreadsheetSafe empty unless the statement says whether formulas are guarded
 * @param named the options that the statement sets itself. A file that could be read in two ways is refused unless the
 *     option that decides is among them, even with its default value.
 */
public record FileOptions(
        Optional<Format> format,
        Optional<String> delimiter,
        String quote,
        String escape,
        String lineEnd,
        Charset encoding,
        Optional<Integer> headerLines,
        int footerLines,
        String nullText,
        boolean dump,
        Spellings spellings,
        SheetOptions sheet,
        boolean trim,
        Treatment totals,
        Optional<Treatment> repeatedHeaders,
        boolean allowMissingColumns,
        boolean allowEmptyFiles,
        boolean allowTrailingDelimiters,
        boolean gzip,
        Optional<Boolean> spreadsheetSafe,
        Set<Option> named) {
    /** The most lines that may stand above the data. */
    static final int MOST_HEADER_LINES = 100;

    /** Stands for NULL in the copy of an exported sheet, so that a row of them is no empty line. No text has it. */
    private static final String EXPORTED_NULL = "null-" + UUID.randomUUID();

    /** Refuses an unknown format, property or value, and a location of an unknown kind. */
    public static void check(FileLayout layout) {
        Locations.requireKnownKind(layout.location());
        of(layout).formatOf(layout.location());
        FileFilter.of(layout);
    }

    static FileOptions of(FileLayout layout) {
        Given given = new Given(MaxComputeFiles.options(layout));
        Optional<String> namedQuote = given.flag(Option.USE_QUOTE, true)
                ? given.text(Option.QUOTE, "[!-~]?", "one ASCII character, or none")
                : Optional.of("");
        Optional<String> dumpEscape = given.text(Option.DUMP_ESCAPE, "[!-~]", "one ASCII character");
        Optional<String> escape =
                given.text(Option.ESCAPE, "[!-~]", "one ASCII character").or(() -> dumpEscape);
        // Without quotes, an escape can only be meant for bare text.
        boolean dump = given.flag(
                Option.DUMP,
                !escape.orElse("\"")
                                .equals(namedQuote
                                        .filter(mark -> !mark.isEmpty())
                                        .orElse("\""))
                        && (dumpEscape.isPresent() || namedQuote.equals(Optional.of(""))));
        String quote = namedQuote.orElse(dump && !given.flag(Option.USE_QUOTE, false) ? "" : "\"");
        Optional<String> delimiter = given.text(
                Option.DELIMITER,
                "[\\x01-\\x7f&&[^\\r\\n\\d]]{1,4}|[^\\x00-\\x7f]",
                "one character, or up to four of ASCII, and no digit");
        if (!quote.isEmpty() && delimiter.orElse(",").contains(quote)) {
            throw Option.DELIMITER.refusal("cannot hold the quote");
        }
        return new FileOptions(
                Format.named(layout),
                delimiter,
                quote,
                dump
                        ? escape.orElse("\\")
                        : escape.filter(unused -> !quote.isEmpty()).orElse(quote),
                given.text(Option.LINE_END, "\\r?\\n", "\\n or \\r\\n").orElse("\n"),
                given.raw(Option.ENCODING).map(FileOptions::charset).orElse(UTF_8),
                headerLines(given),
                given.lines(Option.FOOTER_LINES).orElse(0),
                given.raw(Option.NULL_TEXT).orElse(dump ? DumpSigns.NULL : ""),
                dump,
                spellings(given),
                SheetOptions.of(
                        given.raw(Option.SHEET), given.text(Option.MERGED_CELLS, "(?i)repeat|once", "repeat or once")),
                given.flag(Option.TRIM, false),
                given.treatment(Option.TOTALS).orElse(Treatment.REFUSE),
                given.treatment(Option.REPEATED_HEADERS),
                given.flag(Option.ALLOW_MISSING_COLUMNS, false),
                given.flag(Option.ALLOW_EMPTY_FILES, false),
                given.flag(Option.ALLOW_TRAILING_DELIMITERS, false),
                given.flag(Option.GZIP, false),
                given.flag(Option.SPREADSHEET_SAFE),
                Set.copyOf(given.values().keySet()));
    }

    /**
     * For the CSV file that a sheet is copied to, whose syntax is Daybreak's own whatever the statement says.
     *
     * @param exported whether the sheet is as an UNLOAD left it
     */
    FileOptions forCopyOfSheet(Optional<Integer> linesAboveData, boolean exported) {
        return new FileOptions(
                Optional.of(Format.XLSX),
                Optional.of(OpenSheet.DELIMITER),
                "\"",
                "\"",
                "\n",
                UTF_8,
                linesAboveData,
                footerLines,
                exported ? EXPORTED_NULL : nullText,
                false,
                spellings,
                sheet,
                trim,
                totals,
                repeatedHeaders,
                allowMissingColumns,
                allowEmptyFiles,
                true,
                false,
                Optional.of(false),
                named);
    }

    Format formatOf(String name) {
        return format.orElseGet(() -> Format.ofFile(name));
    }

    /** The delimiter of a file whose header, if it has one, shows no other. */
    String usualDelimiter(String name) {
        boolean tabs =
                dump && format.isEmpty() && !name.toLowerCase(Locale.ROOT).contains(".csv");
        return delimiter.orElse(tabs ? "\t" : formatOf(name).delimiter());
    }

    /** For a file whose location names only its folder. */
    String usualExtension() {
        return format.orElse(Format.CSV).extension() + (gzip ? ".gz" : "");
    }

    boolean isGzip(String name) {
        return gzip || Format.isGzip(name);
    }

    /** Dumps are for databases, and so hold their values exactly. */
    boolean guardsFormulas() {
        return spreadsheetSafe.orElse(!dump);
    }

    /** Whether a row that shows nothing is data all the same, because a program wrote each row. */
    boolean keepsBlankRows() {
        return dump || nullText.equals(EXPORTED_NULL);
    }

    boolean hasHeader() {
        return headerLines.orElse(1) > 0;
    }

    private static Optional<Integer> headerLines(Given given) {
        Optional<Integer> lines = given.lines(Option.HEADER_LINES);
        return given.flag(Option.HEADER, true) ? lines : lines.or(() -> Optional.of(0));
    }

    private static Spellings spellings(Given given) {
        Optional<String> thousands =
                given.text(Option.THOUSANDS_SEPARATOR, "[,. ']", "a comma, point, space or apostrophe");
        Optional<String> mark = given.text(Option.DECIMAL_MARK, "[,.]", "a point or a comma")
                .or(() -> thousands.map(separator -> separator.equals(".") ? "," : "."));
        if (thousands.isPresent() && thousands.equals(mark)) {
            throw Option.THOUSANDS_SEPARATOR.refusal("must differ from the decimal mark");
        }
        return new Spellings(
                mark,
                thousands,
                given.raw(Option.DATE_FORMAT).map(pattern -> DatePatterns.translate(pattern, Option.DATE_FORMAT)),
                given.raw(Option.DATETIME_FORMAT)
                        .map(pattern -> DatePatterns.translate(pattern, Option.DATETIME_FORMAT)));
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw Option.ENCODING.refusal("must be a name such as UTF-8, UTF-16, GBK or windows-1252, not " + name);
        }
    }

    private record Given(Map<Option, String> values) {
        private static final Pattern ESCAPED_CONTROL = Pattern.compile("(\\\\([trn]|u00\\p{XDigit}{2}|0\\d\\d))+");

        Optional<String> raw(Option option) {
            return Optional.ofNullable(values.get(option));
        }

        /** Scripts write a tab both as {@code '\t'} and as {@code '\\t'}. */
        Optional<String> text(Option option, String pattern, String expected) {
            Optional<String> value = raw(option)
                    .map(text -> ESCAPED_CONTROL.matcher(text).matches() ? StringEscapeUtils.unescapeJava(text) : text);
            if (value.isPresent() && !value.get().matches(pattern)) {
                throw option.refusal("must be " + expected);
            }
            return value;
        }

        boolean flag(Option option, boolean otherwise) {
            return flag(option).orElse(otherwise);
        }

        Optional<Boolean> flag(Option option) {
            return text(option, "(?i)true|false", "true or false").map(Boolean::valueOf);
        }

        Optional<Integer> lines(Option option) {
            return text(option, "\\d\\d?|100", "a number up to " + MOST_HEADER_LINES)
                    .map(Integer::valueOf);
        }

        Optional<Treatment> treatment(Option option) {
            return text(option, "(?i)refuse|skip|load", "refuse, skip or load")
                    .map(word -> Treatment.valueOf(word.toUpperCase(Locale.ROOT)));
        }
    }
}
