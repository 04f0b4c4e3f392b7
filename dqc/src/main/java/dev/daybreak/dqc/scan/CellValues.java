package dev.daybreak.dqc.scan;

import java.math.BigDecimal;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Turns the values that an engine returns into what results hold. */
public final class CellValues {

    private CellValues() {}

    /** Null for NULL, NaN and the infinities, none of which can be judged. */
    public static @Nullable BigDecimal number(@Nullable Object cell) {
        if (cell == null || (cell instanceof Number number && !Double.isFinite(number.doubleValue()))) {
            return null;
        }
        return new BigDecimal(cell.toString());
    }

    /** One line of text. */
    public static String text(@Nullable Object cell) {
        if (cell instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        if (cell instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        StringBuilder line = new StringBuilder();
        (cell == null ? "NULL" : cell.toString())
                .chars()
                .forEach(c -> line.append(Character.isISOControl(c) ? "\\x%02x".formatted(c) : (char) c));
        return line.toString();
    }
}
