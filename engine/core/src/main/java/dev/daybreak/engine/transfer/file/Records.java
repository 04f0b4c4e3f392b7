package dev.daybreak.engine.transfer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.daybreak.engine.transfer.tidy.Faults;
import dev.daybreak.engine.transfer.tidy.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits CSV text into records in Java, for the cases that DuckDB's reader cannot handle. That reader cannot tell a
 * row's line number, reads mixed line ends only in modes that lose rows, and knows no escapes outside quotes. A CSV
 * library would not do, since none both reads the escapes of dumps and tells NULL from the text that spells it. Text
 * that both this class and DuckDB can read must be split alike, down to the one space allowed before a quote.
 */
final class Records {
    static final int LONGEST = 16 << 20;
    static final String TOO_LONG = "the record is longer than " + (LONGEST >> 20) + " MiB, or a quote is never closed";

    private static final String NOT_UTF_8 = "this is not UTF-8 text; " + TextFile.ENCODING_ADVICE;
    private static final String BAD_QUOTE =
            "a quote is never closed, or one inside quotes is not doubled; if quotes are part of the text, set 'quote'=''";
    private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);
    private static final int END = -1;
    private static final int NONE = 256;

    private final InputStream in;
    private final CsvDialect dialect;
    private final Faults faults;
    private final byte[] delimiter;
    private final byte[] nullText;
    private final int quote;
    private final int escape;
    private final byte[] buffer;
    private final BitSet dressed = new BitSet();
    private byte[] field = new byte[256];
    private int length;
    private int recordLength;
    private int position;
    private int limit;
    private long line = 1;
    private long start;

    /** Whether a dump's records end in CRLF. MySQL leaves the other kind of line end unescaped inside values. */
    private @Nullable Boolean endsInCrLf;

    /** @param size how many bytes to read at a time */
    Records(InputStream in, int size, CsvDialect dialect, Faults faults) {
        this.in = in;
        this.dialect = dialect;
        this.faults = faults;
        buffer = new byte[size + dialect.nullText().length() * 3 + 16];
        delimiter = dialect.delimiter().getBytes(UTF_8);
        nullText = dialect.nullText().getBytes(UTF_8);
        quote = dialect.quote().isEmpty() ? NONE : dialect.quote().charAt(0);
        escape = dialect.escape().isEmpty() ? NONE : dialect.escape().charAt(0);
    }

    /** Passes over whole lines, whatever quotes they hold. */
    void skipLines(int count) {
        int previous = END;
        while (line <= count && peek(0) != END) {
            int next = take();
            endsInCrLf = next == '\n' ? Boolean.valueOf(previous == '\r') : endsInCrLf;
            previous = next;
        }
    }

    /** The next record, or null at the end. A file that was joined to another may begin with a byte-order mark. */
    @Nullable
    Row next() {
        if (isAt(0, BYTE_ORDER_MARK)) {
            position += BYTE_ORDER_MARK.length;
        }
        if (peek(0) == END) {
            return null;
        }
        start = line;
        recordLength = 0;
        dressed.clear();
        List<@Nullable String> cells = new ArrayList<>();
        cells.add(nextField(0));
        while (isAt(0, delimiter)) {
            position += delimiter.length;
            recordLength++;
            cells.add(nextField(cells.size()));
        }
        boolean crLf = take() == '\r' && peek(0) == '\n' && take() == '\n';
        endsInCrLf = endsInCrLf == null ? Boolean.valueOf(crLf) : endsInCrLf;
        return new Row(start, cells);
    }

    /** Whether a field of the latest record stood there just as it reads, with no quotes and no escape. */
    boolean wasBare(int index) {
        return !dressed.get(index);
    }

    private @Nullable String nextField(int index) {
        length = 0;
        if (recordLength > LONGEST) {
            throw faults.at(start, TOO_LONG);
        }
        if (isAt(0, nullText) && endsField(nullText.length)) {
            position += nullText.length;
            return null;
        }
        if (peek(0) == ' ' && peek(1) == quote && delimiter[0] != ' ') {
            position++;
        }
        if (peek(0) == quote) {
            dressed.set(index);
            readQuoted();
        } else {
            readUnquoted(index);
        }
        String text = new String(field, 0, length, UTF_8);
        if (text.indexOf('\ufffd') >= 0 && !Utf8.isWellFormed(field, 0, length)) {
            throw faults.at(start, NOT_UTF_8);
        }
        return text;
    }

    private void readUnquoted(int index) {
        for (copyPlainBytes(); !endsField(0); copyPlainBytes()) {
            int next = take();
            if (next == escape && dialect.dump()) {
                dressed.set(index);
                next = escaped();
            }
            append(next);
        }
    }

    private void readQuoted() {
        take();
        while (true) {
            copyPlainBytes();
            int next = take();
            if (next == END) {
                throw faults.at(start, BAD_QUOTE);
            } else if (next == escape && dialect.dump()) {
                append(escaped());
            } else if (next == escape && (peek(0) == quote || peek(0) == escape)) {
                append(take());
            } else if (next == quote) {
                break;
            } else if (next == escape) {
                throw faults.at(start, "an escape stands before neither a quote nor an escape; " + DumpSigns.ADVICE);
            } else {
                append(next);
            }
        }
        while (!endsField(0)) {
            if (take() != ' ') {
                throw faults.at(start, BAD_QUOTE);
            }
        }
    }

    /** Takes the bytes that cannot end a field in one step, which is several times quicker than one by one. */
    private void copyPlainBytes() {
        int from = position;
        int end = Math.min(limit, from + field.length - length);
        int at = from;
        for (byte first = delimiter[0]; at < end; at++) {
            byte next = buffer[at];
            if (next == first || next == quote || next == escape || next == '\n' || next == '\r') {
                break;
            }
        }
        System.arraycopy(buffer, from, field, length, at - from);
        length += at - from;
        recordLength += at - from;
        position = at;
    }

    private int escaped() {
        int next = take();
        if (next == END) {
            throw faults.at(start, "the file ends in the middle of an escape, so it is cut short");
        }
        int letter = DumpSigns.LETTERS.indexOf(next);
        return letter < 0 ? next : DumpSigns.CONTROLS.charAt(letter);
    }

    private boolean endsField(int offset) {
        int next = peek(offset);
        if (next == '\r' && dialect.dump()) {
            return peek(offset + 1) == '\n' && !Boolean.FALSE.equals(endsInCrLf);
        }
        if (next == '\n' && dialect.dump()) {
            return !Boolean.TRUE.equals(endsInCrLf);
        }
        return next == END || next == '\n' || next == '\r' || ((byte) next == delimiter[0] && isAt(offset, delimiter));
    }

    private void append(int next) {
        if (++recordLength > LONGEST) {
            throw faults.at(start, TOO_LONG);
        }
        if (length == field.length) {
            field = Arrays.copyOf(field, 2 * length);
        }
        field[length++] = (byte) next;
    }

    private boolean isAt(int offset, byte[] bytes) {
        for (int i = 0; i < bytes.length; i++) {
            if (peek(offset + i) != (bytes[i] & 0xff)) {
                return false;
            }
        }
        return true;
    }

    private int take() {
        int next = peek(0);
        position += next == END ? 0 : 1;
        line += next == '\n' || (next == '\r' && !dialect.dump() && peek(0) != '\n') ? 1 : 0;
        return next;
    }

    private int peek(int offset) {
        return position + offset < limit ? buffer[position + offset] & 0xff : refill(offset);
    }

    private int refill(int offset) {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        try {
            limit += in.readNBytes(buffer, limit, buffer.length - limit);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return offset < limit ? buffer[offset] & 0xff : END;
    }
}
