package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.CHECK_OUTCOME;
import static dev.daybreak.migrations.jooq.Tables.CHECK_SHAPE;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static org.jooq.impl.DSL.noCondition;
import static org.jooq.impl.DSL.row;

import com.google.common.collect.Lists;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.EmptyOutput;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.shape.ShapeBytes;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Reads check results, always in the order of bizdate, time, task and rule. */
public final class CheckQueries {

    private final DSLContext dsl;

    public CheckQueries(DSLContext dsl) {
        this.dsl = dsl;
    }

    DSLContext dsl() {
        return dsl;
    }

    /** The results of a range of bizdates, both ends included; of all tasks if none is named. */
    public List<RecordedCheck> between(Collection<String> tasks, LocalDate from, LocalDate to) {
        return where(CHECK_OUTCOME.BIZDATE.between(from, to).and(ofTasks(tasks)));
    }

    public List<RecordedCheck> of(InstanceKey key) {
        return where(QualityStore.outcomesOf(key));
    }

    /** A table's results on the latest bizdates that have any. */
    public List<RecordedCheck> latestOfTable(TableName table, int bizdates) {
        Condition ofTable = CHECK_OUTCOME.TABLE_NAME.eq(table.toString());
        return where(ofTable.and(CHECK_OUTCOME.BIZDATE.in(DSL.selectDistinct(CHECK_OUTCOME.BIZDATE)
                .from(CHECK_OUTCOME)
                .where(ofTable)
                .orderBy(CHECK_OUTCOME.BIZDATE.desc())
                .limit(bizdates))));
    }

    /** A task's results about one column that warned or blocked, from a bizdate on. */
    public List<RecordedCheck> brokenFor(String task, String column, LocalDate from) {
        return where(DSL.and(
                CHECK_OUTCOME.TASK.eq(task),
                CHECK_OUTCOME.BIZDATE.ge(from),
                CHECK_OUTCOME.COLUMN_NAME.eq(column),
                CHECK_OUTCOME.VERDICT.in(Verdict.WARN.name(), Verdict.BLOCK.name())));
    }

    /** Those of some tasks that have shapes of a table, which goes by the name that their scripts give it. */
    public List<String> withShapes(Collection<String> tasks, TableName table) {
        return dsl.selectDistinct(CHECK_SHAPE.TASK)
                .from(CHECK_SHAPE)
                .where(CHECK_SHAPE.TASK.in(tasks), CHECK_SHAPE.TABLE_NAME.eq(table.toString()))
                .orderBy(CHECK_SHAPE.TASK)
                .fetch(CHECK_SHAPE.TASK);
    }

    /** The shapes of a task's latest runs, oldest first. A held one follows the published one that it would replace. */
    public List<RecordedShape> latestShapes(String task, TableName table, int most) {
        Condition hasInstance = DSL.exists(DSL.selectOne()
                .from(TASK_INSTANCE)
                .where(
                        TASK_INSTANCE.TASK.eq(task),
                        TASK_INSTANCE.BIZDATE.eq(CHECK_SHAPE.BIZDATE),
                        TASK_INSTANCE.SLOT.eq(CHECK_SHAPE.SLOT)));
        return Lists.reverse(dsl.select(
                        CHECK_SHAPE.BIZDATE, CHECK_SHAPE.SLOT, CHECK_SHAPE.SHAPE, CHECK_SHAPE.PUBLISHED, hasInstance)
                .from(CHECK_SHAPE)
                .where(
                        CHECK_SHAPE.TASK.eq(task),
                        CHECK_SHAPE.TABLE_NAME.eq(table.toString()),
                        CHECK_SHAPE.FORMAT.eq((short) ShapeBytes.FORMAT))
                .orderBy(CHECK_SHAPE.BIZDATE.desc(), CHECK_SHAPE.SLOT.desc(), CHECK_SHAPE.PUBLISHED)
                .limit(most)
                .fetch(row -> new RecordedShape(
                        new InstanceKey(task, row.value1(), row.value2()),
                        ShapeBytes.read(row.value3()),
                        row.value4(),
                        row.value5())));
    }

    /** How many results of a bizdate have each verdict. A verdict that none has is left out. */
    public Map<Verdict, Integer> countByVerdict(LocalDate bizdate) {
        return dsl.select(CHECK_OUTCOME.VERDICT, DSL.count())
                .from(CHECK_OUTCOME)
                .where(CHECK_OUTCOME.BIZDATE.eq(bizdate))
                .groupBy(CHECK_OUTCOME.VERDICT)
                .fetchMap(row -> Verdict.valueOf(row.value1()), row -> row.value2());
    }

    /** The latest bizdate that has results; of all tasks if none is named. */
    public Optional<LocalDate> latestBizdate(Collection<String> tasks) {
        return dsl.select(DSL.max(CHECK_OUTCOME.BIZDATE))
                .from(CHECK_OUTCOME)
                .where(ofTasks(tasks))
                .fetchOptional(0, LocalDate.class);
    }

    /** The last {@code limit} results of the same rule, table and group, up to and including those of {@code key}. */
    public List<RecordedCheck> history(InstanceKey key, CheckResult result, int limit) {
        return dsl
                .selectFrom(CHECK_OUTCOME)
                .where(
                        CHECK_OUTCOME.TASK.eq(key.task()),
                        row(CHECK_OUTCOME.BIZDATE, CHECK_OUTCOME.SLOT).le(key.bizdate(), key.slot()),
                        CHECK_OUTCOME.TABLE_NAME.eq(result.table().toString()),
                        sameRule(result.rule()),
                        CHECK_OUTCOME.GROUP_NAME.eq(result.group()))
                .orderBy(CHECK_OUTCOME.BIZDATE.desc(), CHECK_OUTCOME.SLOT.desc())
                .limit(limit)
                .fetch(CheckRows::fromRow)
                .stream()
                .sorted(Comparator.comparing(RecordedCheck::key))
                .toList();
    }

    private List<RecordedCheck> where(Condition condition) {
        return dsl.selectFrom(CHECK_OUTCOME)
                .where(condition)
                .orderBy(CHECK_OUTCOME.BIZDATE, CHECK_OUTCOME.SLOT, CHECK_OUTCOME.TASK, CHECK_OUTCOME.ORDINAL)
                .fetch(CheckRows::fromRow);
    }

    /**
     * Matches the stored results of a rule. The default rule is stored with {@code warn} at its end, except when it
     * blocks, and the history of a block should show both forms.
     */
    private static Condition sameRule(String rule) {
        return rule.equals(EmptyOutput.RULE)
                ? CHECK_OUTCOME.RULE.in(rule, rule + " warn")
                : CHECK_OUTCOME.RULE.eq(rule);
    }

    private static Condition ofTasks(Collection<String> tasks) {
        return tasks.isEmpty() ? noCondition() : CHECK_OUTCOME.TASK.in(tasks);
    }
}
