package dev.daybreak.engine.duckdb;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a function's rows or results into messages, since a whole batch of long ones may not fit Daybreak's heap. */
final class Pieces<T extends @Nullable String> {
    private static final int CHARACTERS = 1 << 20;

    private final Consumer<List<T>> receiver;
    private List<T> piece = new ArrayList<>();
    private long length;

    private Pieces(Consumer<List<T>> receiver) {
        this.receiver = receiver;
    }

    static <T extends @Nullable String> void pass(List<T> values, Consumer<List<T>> receiver) {
        var pieces = new Pieces<T>(receiver);
        values.forEach(pieces::add);
        pieces.flush();
    }

    private void add(T value) {
        piece.add(value);
        length += value == null ? 0 : value.length();
        if (length >= CHARACTERS) {
            flush();
        }
    }

    private void flush() {
        if (!piece.isEmpty()) {
            receiver.accept(piece);
            piece = new ArrayList<>();
            length = 0;
        }
    }
}
