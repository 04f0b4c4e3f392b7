package dev.daybreak.dqc.judge;

import java.math.BigDecimal;
import java.util.Set;

/** Judges the values of one rule, for one table on one day. Each kind of condition has an implementation. */
interface Criterion {

    /** The groups that earlier runs had. Each is judged even if it has no rows today, so that its loss is noticed. */
    Set<String> expectedGroups();

    Finding judge(String group, BigDecimal value, long rows);
}
