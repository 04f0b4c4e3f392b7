package dev.daybreak.engine.transfer.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Has FastCSV find records where DuckDB cannot: DuckDB knows no line for a value that SQL refuses, and only its lenient
 * modes, which lose rows in silence, read mixed line ends.
 *
 * @param quote empty if nothing is quoted
 */
record Records(String delimiter, String quote, String escape) {
    static final int LONGEST = 16 << 20;
    static final String TOO_LONG = "the record is longer than " + (LONGEST >> 20) + " MiB, or a quote is never closed";
    static final String BAD_QUOTE =
            "a quote is never closed, or one inside quotes is not doubled; if quotes are part of the text, set 'quote'=''";

    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final CharMatcher SPACES = CharMatcher.anyOf(" \t");
    private static final char NEVER_IN_TEXT = '\uffff';

    /** The fields of one line. Where its quotes make no sense, as in {@code "Size" (cm)} or a title, they are text. */
    List<String> fieldsOf(String line) {
        try {
            return parse(new StringReader(line), delimiter).iterator().next().getFields();
        } catch (CsvParseException noRecord) {
            return Splitter.on(delimiter).splitToList(line);
        }
    }

    /**
     * Copies each record that is not blank, with the number of its line before it and LF after it. Its own bytes stay
     * as they are, so DuckDB reads the same values from the copy as from the file.
     */
    Path numberedCopy(TextFile content, int linesToSkip, Workbench bench) {
        Path copy = bench.temporaryFile();
        String separator = new String(delimiter.getBytes(UTF_8), ISO_8859_1);
        long line = linesToSkip + 1L;
        try (Reader parsed = content.bytesAfter(linesToSkip);
                BufferedReader lines = content.bytesAfter(linesToSkip);
                Writer out = Files.newBufferedWriter(copy, ISO_8859_1)) {
            for (CsvRecord record : parse(withoutIndentedQuotes(parsed), separator)) {
                bench.checkNotCancelled();
                String first = lines.readLine();
                if (!SPACES.matchesAllOf(first)) {
                    out.write(line + separator + first);
                    for (String end : lineEndsIn(record)) {
                        out.write(end + lines.readLine());
                        line++;
                    }
                    out.write('\n');
                }
                line++;
            }
        } catch (CsvParseException e) {
            boolean overLimit =
                    String.valueOf(Throwables.getRootCause(e).getMessage()).contains("max");
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    content.file().line(Long.toString(line)) + ": " + (overLimit ? TOO_LONG : BAD_QUOTE),
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return copy;
    }

    /** A record takes one more line for each of these. Looking for the characters first spares most the slow pattern. */
    private static List<String> lineEndsIn(CsvRecord record) {
        List<String> ends = new ArrayList<>();
        for (String field : record.getFields()) {
            if (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0) {
                LINE_END.matcher(field).results().forEach(end -> ends.add(end.group()));
            }
        }
        return ends;
    }

    private CsvReader<CsvRecord> parse(Reader text, String separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quote.isEmpty() ? NEVER_IN_TEXT : quote.charAt(0))
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .maxBufferSize(LONGEST)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(escape.equals(quote) ? text : withoutEscapedQuotes(text));
    }

    /** FastCSV knows no escape but doubling, so a quote behind another escape is overwritten before it gets there. */
    private Reader withoutEscapedQuotes(Reader text) {
        return new FilterReader(text) {
            private boolean escaped;

            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                for (int i = offset; i < offset + count; i++) {
                    buffer[i] = escaped && buffer[i] == quote.charAt(0) ? escape.charAt(0) : buffer[i];
                    escaped = !escaped && buffer[i] == escape.charAt(0);
                }
                return count;
            }
        };
    }

    /**
     * DuckDB lets one space precede an opening quote, and FastCSV any white space. For the two to agree on where a record
     * ends, the last blank of a longer indent is overwritten, which makes the quote behind it part of the text.
     */
    private Reader withoutIndentedQuotes(Reader text) {
        CharMatcher blank = SPACES.and(CharMatcher.noneOf(delimiter));
        return new FilterReader(text) {
            private char previous;

            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                in.mark(1);
                int following = in.read();
                in.reset();
                for (int i = offset; i < offset + count; i++) {
                    char current = buffer[i];
                    int next = i + 1 < offset + count ? buffer[i + 1] : following;
                    boolean indents = blank.matches(current) && (current == '\t' || blank.matches(previous));
                    buffer[i] = indents && quote.indexOf(next) == 0 ? '_' : current;
                    previous = current;
                }
                return count;
            }
        };
    }
}
