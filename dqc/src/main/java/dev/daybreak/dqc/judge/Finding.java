package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Level;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one value.
 *
 * @param reference the earlier value, the forecast or the bound that the value was compared with
 * @param warnBand outside it the rule warns; open if it never does
 * @param blockBand outside it the rule blocks; open if it never does
 * @param message one sentence with the metric, the value and the reference
 */
public record Finding(
        Verdict verdict,
        @Nullable BigDecimal value,
        @Nullable BigDecimal reference,
        Band warnBand,
        Band blockBand,
        String message) {

    /** The finding of a rule that has one level only. */
    static Finding of(
            Verdict verdict, BigDecimal value, @Nullable BigDecimal reference, Level level, Band band, String message) {
        return level == Level.WARN
                ? new Finding(verdict, value, reference, band, Band.OPEN, message)
                : new Finding(verdict, value, reference, Band.OPEN, band, message);
    }

    public static Finding withoutReference(Verdict verdict, @Nullable BigDecimal value, String message) {
        return new Finding(verdict, value, null, Band.OPEN, Band.OPEN, message);
    }
}
