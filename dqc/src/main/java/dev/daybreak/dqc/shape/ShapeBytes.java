package dev.daybreak.dqc.shape;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored form of a shape. Every run of a dated table reads weeks of them, and as JSON that would take longer than a
 * small task does. A sample has fewer than 65,536 rows, so a count takes two bytes.
 */
public final class ShapeBytes {
    /** Raise it whenever shapes are measured or written in another way. The stored ones are then measured again. */
    public static final int FORMAT = 1;

    private ShapeBytes() {}

    public static byte[] write(TableShape table) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeLong(table.rows());
        out.writeChar(table.sampled());
        out.writeChar(table.repeated());
        out.writeChar(table.columns().size());
        for (ColumnShape column : table.columns()) {
            write(column.name(), out);
            out.writeChar(column.distinct());
            write(column.traits(), out);
            write(column.common(), out);
            write(column.patterns(), out);
            for (Spread spread : List.of(column.numbers(), column.lengths(), column.ages())) {
                out.writeChar(spread.points().length());
                spread.points().forEach(out::writeDouble);
                write(spread.below(), out);
                write(spread.upTo(), out);
            }
            out.writeChar(column.sketch().hashes().length());
            column.sketch().hashes().forEach(out::writeInt);
            out.writeInt(column.sketch().reach());
        }
        return out.toByteArray();
    }

    public static TableShape read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        long rows = in.getLong();
        int sampled = in.getChar();
        int repeated = in.getChar();
        List<ColumnShape> columns = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            columns.add(new ColumnShape(
                    text(in),
                    sampled,
                    in.getChar(),
                    counts(in),
                    tally(in),
                    tally(in),
                    spread(in),
                    spread(in),
                    spread(in),
                    sketch(in)));
        }
        return new TableShape(rows, sampled, repeated, columns);
    }

    private static void write(String text, ByteArrayDataOutput out) {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeChar(bytes.length);
        out.write(bytes);
    }

    private static void write(ImmutableIntArray counts, ByteArrayDataOutput out) {
        out.writeChar(counts.length());
        counts.forEach(out::writeChar);
    }

    private static void write(Map<String, Integer> tally, ByteArrayDataOutput out) {
        out.writeChar(tally.size());
        new TreeMap<>(tally).forEach((text, count) -> {
            write(text, out);
            out.writeChar(count);
        });
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getChar()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }

    private static ImmutableIntArray counts(ByteBuffer in) {
        int[] counts = new int[in.getChar()];
        Arrays.setAll(counts, i -> in.getChar());
        return ImmutableIntArray.copyOf(counts);
    }

    private static Map<String, Integer> tally(ByteBuffer in) {
        Map<String, Integer> tally = new HashMap<>();
        for (int left = in.getChar(); left > 0; left--) {
            tally.put(text(in), (int) in.getChar());
        }
        return Collections.unmodifiableMap(tally);
    }

    private static Spread spread(ByteBuffer in) {
        double[] points = new double[in.getChar()];
        Arrays.setAll(points, i -> in.getDouble());
        return new Spread(ImmutableDoubleArray.copyOf(points), counts(in), counts(in));
    }

    private static Sketch sketch(ByteBuffer in) {
        int[] hashes = new int[in.getChar()];
        in.asIntBuffer().get(hashes);
        in.position(in.position() + hashes.length * Integer.BYTES);
        return new Sketch(ImmutableIntArray.copyOf(hashes), in.getInt());
    }
}
