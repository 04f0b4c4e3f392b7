package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Comparison;
import dev.daybreak.dqc.rule.Level;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * The cases in which the default rule {@code not_empty warn} blocks an empty output instead of warning. It blocks if
 * publishing would remove rows that the same instance published before, or if the table's latest published dates all
 * had rows. In both cases a missing input is more likely than a day without data.
 */
public final class EmptyOutput {

    /** The name of the default rule in a result that blocks. */
    public static final String RULE = "not_empty";

    /** How many of the latest published dates show what is usual. */
    public static final int DATES = 7;

    private static final int FEWEST_DATES = 3;
    private static final String REMEDY =
            "; mend the input and rerun, or approve it; if having no rows is normal, add --@check=allow_empty";

    private EmptyOutput() {}

    /**
     * Why an output without rows must be held, going by the table's past.
     *
     * @param rowsByDate the rows of each published date; only those before {@code bizdate} count
     */
    public static Optional<String> breaksHabit(NavigableMap<LocalDate, Long> rowsByDate, LocalDate bizdate) {
        List<Map.Entry<LocalDate, Long>> latest = rowsByDate.headMap(bizdate, false).descendingMap().entrySet().stream()
                .limit(DATES)
                .toList();
        if (latest.size() < FEWEST_DATES || latest.stream().anyMatch(date -> date.getValue() == 0)) {
            return Optional.empty();
        }
        return Optional.of("row_count is 0, but the last %d published dates all had rows (%s on %s)"
                .formatted(
                        latest.size(),
                        MetricWording.number(BigDecimal.valueOf(latest.get(0).getValue())),
                        Cycle.daily(latest.get(0).getKey())));
    }

    /** @param place the partition that is written without rows, if others get some; otherwise empty */
    public static String replacesOwnRows(String place, long rows) {
        return "row_count is 0%s, which would remove %s that this instance published"
                .formatted(
                        place.isEmpty() ? "" : " in " + place,
                        MetricWording.number(BigDecimal.valueOf(rows)) + (rows == 1 ? " row" : " rows"));
    }

    /** Whether {@link #blocked} made the result, and not a rule that the task states itself. */
    public static boolean isBlock(CheckResult result) {
        return result.rule().equals(RULE) && result.finding().message().endsWith(REMEDY);
    }

    /** The default rule's result, turned into a block for a cause that one of the other methods gave. */
    public static CheckResult blocked(CheckResult byDefault, String cause) {
        Band someRows = Band.OPEN.and(Comparison.GREATER, BigDecimal.ZERO);
        Finding finding =
                Finding.of(Verdict.BLOCK, BigDecimal.ZERO, BigDecimal.ZERO, Level.BLOCK, someRows, cause + REMEDY);
        return new CheckResult(byDefault.table(), RULE, byDefault.group(), byDefault.rows(), finding, true);
    }
}
