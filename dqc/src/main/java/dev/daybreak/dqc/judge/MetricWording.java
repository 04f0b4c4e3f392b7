package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Metric;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** How numbers read in messages. Results keep the exact values. */
public final class MetricWording {

    private static final int VALUE_DIGITS = 8;
    private static final int ESTIMATE_DIGITS = 4;

    private MetricWording() {}

    /** A number without exponent or trailing zeros. Only its fraction is ever rounded. */
    public static String number(BigDecimal number) {
        return rounded(number, VALUE_DIGITS).toPlainString();
    }

    static String statement(Metric metric, BigDecimal value) {
        return metric.label() + " is " + value(metric, value);
    }

    static String value(Metric metric, BigDecimal value) {
        return metric.kind().isRate() ? percent(value) : number(value);
    }

    static String estimate(Metric metric, BigDecimal value) {
        return value(metric, rounded(value, ESTIMATE_DIGITS));
    }

    static String percent(BigDecimal share) {
        return rounded(share.movePointRight(2), ESTIMATE_DIGITS).toPlainString() + "%";
    }

    /** A closing remark on how much data stands behind a value, unless the value says so itself. */
    static String checked(Metric metric, long rows) {
        if (metric.countsRows() || metric.kind() == Metric.Kind.QUERY) {
            return "";
        }
        return " (" + rows + (rows == 1 ? " row" : " rows") + " checked)";
    }

    static String spoiledBy(long nanRows) {
        return "no value, because of NaN in " + nanRows + (nanRows == 1 ? " row" : " rows");
    }

    private static BigDecimal rounded(BigDecimal number, int digits) {
        int wholeDigits = number.precision() - number.scale();
        return number.round(new MathContext(Math.max(digits, wholeDigits), RoundingMode.HALF_UP))
                .stripTrailingZeros();
    }
}
