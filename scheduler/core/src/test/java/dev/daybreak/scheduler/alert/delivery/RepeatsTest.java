package dev.daybreak.scheduler.alert.delivery;

import static dev.daybreak.scheduler.alert.delivery.OnCall.SUCCESS;
import static dev.daybreak.scheduler.alert.delivery.OnCall.checked;
import static dev.daybreak.scheduler.alert.delivery.OnCall.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.Causes;
import dev.daybreak.scheduler.alert.DeliveryState;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.request.InstanceName;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An hourly task that keeps going wrong, and warnings that a rerun overtakes. */
class RepeatsTest {
    private static final String NO_REMINDERS = "reminders: {count: 0}";
    private static final String QUIET = "quiet_hours: '22:00-08:00'";

    @TempDir
    Path directory;

    @AutoClose
    private OnCall team;

    @Test
    void aDayOfFailuresForOneReasonIsOneAlertAndOneRecovery() {
        hourly("");
        List<String> heard = new ArrayList<>();
        for (int hour = 0; hour < 24; hour++) {
            heard.addAll(team.hour(failure("no file in/" + hour + ".csv at attempt " + (hour % 3))));
        }

        assertThat(heard)
                .containsExactly(
                        "Failed: 00:05",
                        "Failed: 00:05 (reminder 1 of 2) (2 instances)",
                        "Failed: 00:05 (reminder 2 of 2) (3 instances)");
        assertThat(Iterables.getLast(team.listed()).repeats()).contains("24 instances, 24 unresolved");
        assertThat(team.listed()).hasSize(3);
        assertThat(team.after("0s")).containsExactly("Repeated: 00:05 (24 instances)");
        assertThat(team.hour(failure("no file in/0.csv at attempt 1")))
                .containsExactly("Failed: clicks 20221002 00:05");

        team.configure(NO_REMINDERS);
        team.rerun(instance -> instance.slot().getHour() == 7 ? failure("the disk is full") : SUCCESS);
        assertThat(team.after("0s")).containsExactly("Failed: 07:05");
        team.mend("07:05");
        assertThat(team.after("0s")).containsExactly("Recovered: 00:05 (24 instances)");
        assertThat(team.lastText()).contains("All 24 instances are mended");
    }

    @Test
    void aNewReasonAlertsAndSoDoesARelapse() {
        hourly(NO_REMINDERS);

        assertThat(team.hour(failure("no file"))).containsExactly("Failed: 00:05");
        assertThat(team.hour(failure("login refused"))).containsExactly("Failed: 01:05");
        assertThat(team.hour(failure("no file"))).isEmpty();
        assertThat(team.hour(SUCCESS)).containsExactly("Repeated: 00:05 (2 instances)");
        assertThat(team.hour(failure("no file"))).containsExactly("Failed: 04:05");

        team.site.operations().pause("clicks", Site.ADA);
        team.site.operations().resume("clicks", Site.ADA);
        assertThat(team.hour(failure("no file"))).containsExactly("Failed: 05:05");
    }

    @Test
    void remindersMoveOnToTheHoursThatAreLeft() {
        hourly("reminders: {every: 2h}, escalate: {after: 150m}");
        team.hour(failure("no file 0"));
        team.hour(failure("no file 1"));

        team.mend("00:05");

        assertThat(team.after("0s")).containsExactly("Failed: 01:05 (reminder 1 of 2) (2 instances)");
        assertThat(team.lastText())
                .contains("no file 1", "--at 01:05", "alerts ack 1")
                .doesNotContain("--at 00:05");
        assertThat(team.acknowledge(2, null).id())
                .as("a repeat's id leads to its alert")
                .isEqualTo(1);
        team.after("0s");
        assertThat(team.hour(failure("no file 2"))).isEmpty();
        assertThat(team.after("5h")).isEmpty();
    }

    @Test
    void aSnoozeCoversLaterDaysAndAnOldDateDoesNotCoverToday() {
        hourly(NO_REMINDERS);
        team.hour(failure("no file"));
        team.acknowledge(1, "48h");
        team.after("40h");

        failWithoutAFile(Site.DAY.plusDays(2));
        assertThat(team.after("0s")).isEmpty();
        assertThat(team.after("8h")).containsExactly("Failed: 00:05 (snooze ended) (2 instances)");

        failWithoutAFile(Site.DAY.minusDays(30));
        failWithoutAFile(Site.DAY.plusDays(3));
        assertThat(team.after("0s")).containsExactly("Failed: clicks 20220901 09:05", "Failed: clicks 20221004 09:05");
    }

    @Test
    void blocksAndWarningsRepeatByRuleWhateverTheValue() {
        hourly(NO_REMINDERS);

        assertThat(team.hour(checked(Verdict.BLOCK, "row_count > 9", 1))).containsExactly("Blocked: 00:05");
        assertThat(team.hour(checked(Verdict.BLOCK, "row_count > 9", 2))).isEmpty();
        assertThat(team.hour(checked(Verdict.BLOCK, "min(x) > 9", 2))).containsExactly("Blocked: 02:05");
        assertThat(team.hour(checked(Verdict.WARN, "max(x) > 9", 3)))
                .containsExactly("Warning: 03:05", "Repeated: 00:05 (2 instances)");
        assertThat(team.hour(SUCCESS)).isEmpty();
        assertThat(team.hour(checked(Verdict.WARN, "max(x) > 9", 4))).isEmpty();
        assertThat(team.after("24h")).containsExactly("Repeated: 03:05 (2 instances)");
    }

    @Test
    void aDailyTaskAlertsForEachRerun() {
        team = new OnCall(directory, "daily 00:05", NO_REMINDERS);
        team.hour(failure("no file"));

        team.rerun(instance -> failure("no file"));

        assertThat(team.after("0s")).containsExactly("Failed:");
    }

    @Test
    void aDeferredWarningIsWithdrawnByACleanRerunButNotByAFailedOne() {
        team = new OnCall(directory, "daily 00:05", QUIET + ", " + NO_REMINDERS);
        team.hour(checked(Verdict.WARN, "row_count > 9", 1));
        team.rerun(instance -> SUCCESS);
        team.rerun(instance -> checked(Verdict.WARN, "row_count > 9", 2));
        team.rerun(instance -> failure("no file"));

        assertThat(team.after("0s")).containsExactly("Failed:");
        assertThat(team.after("8h")).containsExactly("Warning:");
        assertThat(team.lastText()).contains("it is 2");
        assertThat(Iterables.getLast(team.listed()).deliveries())
                .extracting(StoredAlert.Delivery::state)
                .containsExactly(DeliveryState.WITHDRAWN, DeliveryState.WITHDRAWN);
        assertThat(team.site.all().alerts().undelivered(Long.MAX_VALUE, 9)).isEmpty();
    }

    @Test
    void aDeferredWarningStillSpeaksForTheHoursThatWereNotRerun() {
        hourly(QUIET);
        team.hour(checked(Verdict.WARN, "row_count > 9", 1));
        team.scheduled(checked(Verdict.WARN, "row_count > 9", 2));

        team.rerun(instance -> instance.slot().getHour() == 0 ? SUCCESS : failure("no file"));
        team.mend("01:05");
        team.after("0s");

        assertThat(team.after("7h")).containsExactly("Warning: 01:05 (2 instances)");
        assertThat(team.lastText()).contains("it is 2");
    }

    private void failWithoutAFile(LocalDate bizdate) {
        var instance = new InstanceKey("clicks", bizdate, LocalTime.of(9, 5));
        new Alerter(team.site.state, team.clock)
                .raise(Alert.about(AlertKind.FAILED, new InstanceName(instance, false), "1")
                        .causes(Causes.ofMessage("no file"))
                        .build());
    }

    private void hourly(String settings) {
        team = new OnCall(directory, "hourly :05", settings);
    }
}
