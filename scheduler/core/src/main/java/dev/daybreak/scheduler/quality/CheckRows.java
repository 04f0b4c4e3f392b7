package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.CHECK_OUTCOME;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.Sample;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.migrations.jooq.tables.records.CheckOutcomeRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.TableName;
import java.math.BigDecimal;
import java.util.Map;
import org.jooq.JSONB;

/** Converts between check results and their rows. */
final class CheckRows {

    private CheckRows() {}

    static CheckOutcomeRecord toRow(RecordedCheck check, int ordinal) {
        CheckResult result = check.result();
        Finding finding = result.finding();
        CheckOutcomeRecord row = new CheckOutcomeRecord();
        row.set(CHECK_OUTCOME.TASK, check.key().task());
        row.set(CHECK_OUTCOME.BIZDATE, check.key().bizdate());
        row.set(CHECK_OUTCOME.SLOT, check.key().slot());
        row.set(CHECK_OUTCOME.ORDINAL, ordinal);
        row.set(CHECK_OUTCOME.TABLE_NAME, result.table().toString());
        row.set(CHECK_OUTCOME.RULE, result.rule());
        row.set(CHECK_OUTCOME.GROUP_NAME, result.group());
        row.set(CHECK_OUTCOME.COLUMN_NAME, result.column());
        row.set(CHECK_OUTCOME.ROWS_CHECKED, result.rows());
        row.set(CHECK_OUTCOME.VERDICT, finding.verdict().name());
        row.set(CHECK_OUTCOME.VALUE, finding.value());
        row.set(CHECK_OUTCOME.REFERENCE, finding.reference());
        row.set(CHECK_OUTCOME.WARN_LOWER, finding.warnBand().lower());
        row.set(CHECK_OUTCOME.WARN_UPPER, finding.warnBand().upper());
        row.set(CHECK_OUTCOME.BLOCK_LOWER, finding.blockBand().lower());
        row.set(CHECK_OUTCOME.BLOCK_UPPER, finding.blockBand().upper());
        // An engine's error can quote a value, and PostgreSQL's text cannot hold a zero character.
        row.set(CHECK_OUTCOME.MESSAGE, finding.message().replace('\0', ' '));
        row.set(CHECK_OUTCOME.HOLDS, result.holds());
        row.set(CHECK_OUTCOME.PUBLISHED, check.published());
        row.set(CHECK_OUTCOME.SAMPLE, result.sample().rows().isEmpty() ? null : StoredJson.jsonb(result.sample()));
        row.set(
                CHECK_OUTCOME.EXPLANATION,
                result.explanation().equals(Explanation.NONE) ? null : StoredJson.jsonb(result.explanation()));
        return row;
    }

    static RecordedCheck fromRow(CheckOutcomeRecord row) {
        Finding finding = new Finding(
                Verdict.valueOf(row.getVerdict()),
                row.getValue(),
                row.getReference(),
                new Band(row.getWarnLower(), row.getWarnUpper()),
                new Band(row.getBlockLower(), row.getBlockUpper()),
                row.getMessage());
        Sample sample = row.getSample() == null ? Sample.NONE : StoredJson.read(row.getSample(), Sample.class);
        CheckResult result = new CheckResult(
                TableName.of(row.getTableName()),
                row.getRule(),
                row.getGroupName(),
                row.getColumnName(),
                row.getRowsChecked(),
                finding,
                row.getHolds(),
                sample,
                row.getExplanation() == null
                        ? Explanation.NONE
                        : StoredJson.read(row.getExplanation(), Explanation.class));
        return new RecordedCheck(
                new InstanceKey(row.getTask(), row.getBizdate(), row.getSlot()), result, row.getPublished());
    }

    static Map<String, BigDecimal> groupValues(JSONB stored) {
        return StoredJson.read(stored, new TypeReference<>() {});
    }
}
