package dev.daybreak.app.web.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OfferTest {
    private static final LocalDate DAY = LocalDate.of(2022, 10, 1);

    @Test
    void aRefusalOfAnEarlierReleaseOpensAndIsOnlyShownToCopy() {
        Refusal stored = StoredJson.read("""
                {"reason": "why", "remedies": [{"purpose": "Go on", "arguments": ["run", "t", "--force"]}],
                 "awaited": [], "missing": null}""", Refusal.class);

        assertThat(stored.inOneLine()).isEqualTo("why. Go on: daybreak run t --force");
        assertThat(stored.holes()).isEmpty();
        assertThat(new Offer(stored.remedies().get(0)).form()).isEmpty();
    }

    @Test
    void anOverrideThatABackfillMetCoversOneInstance() {
        Request asked = Request.backfill(DAY, DAY.plusDays(30), "t")
                .with(Request.Flag.DOWNSTREAM)
                .with(Request.Flag.RELOAD);
        var offer = new Offer(new Remedy.Rerun("", asked).narrowedTo(Request.run(DAY.plusDays(1), "t")));

        assertThat(offer.form()).contains("/tasks/t/20221002/rerun?reload=true");
        assertThat(offer.permits()).containsExactly("replacing what was loaded for a past date");
    }

    @Test
    void aValueAddsNoOptionAndOneThatAFormWouldAlterGetsNoButton() {
        assertThat(withValue("1&force=true").form()).contains("/tasks/t/20221001/rerun?param=x%3D1%26force%3Dtrue");
        assertThat(withValue("1\ny=2").form()).isEmpty();
        assertThat(withValue(" 1").form()).isEmpty();
    }

    private static Offer withValue(String value) {
        return new Offer(new Remedy.Run("", Request.run(DAY).narrowedTo(List.of("t"), Map.of("x", value))));
    }

    @Test
    void theCommandAsksForAllThatTheButtonDoes() {
        var remedy = new Remedy.Run("", Request.backfill(DAY, DAY, "t").withParallel(2));

        assertThat(new Offer(remedy).form().orElseThrow()).endsWith("parallel=2");
        assertThat(remedy.text()).endsWith("--parallel 2");
    }

    @Test
    void anApprovalOfMidnightNamesItsTimeOnlyWhereTheDayHasOthers() {
        InstanceKey key = InstanceKey.daily("t", DAY);

        assertThat(new Remedy.Approve("", new InstanceName(key, true)).text()).endsWith("20221001 --at 00:00");
        assertThat(new Remedy.Approve("", new InstanceName(key, false)).text()).endsWith("20221001");
    }
}
