package dev.daybreak.scheduler.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.decision.PublishRule.Action;
import dev.daybreak.scheduler.decision.PublishRule.Candidate;
import dev.daybreak.scheduler.decision.PublishRule.Interference;
import dev.daybreak.scheduler.decision.PublishRule.Ruling;
import dev.daybreak.scheduler.decision.PublishRule.Warrant;
import dev.daybreak.sql.table.TableName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishRuleTest {
    private static final Set<TableName> ORDERS = Set.of(TableName.of("orders"));
    private static final Map<String, Interference> MEANWHILE = Map.of(
            "nothing",
            Interference.NONE,
            "output",
            new Interference(Optional.empty(), Set.of(), ORDERS),
            "input",
            new Interference(Optional.empty(), ORDERS, ORDERS),
            "conflict",
            Interference.conflict("orders was dropped"));

    @ParameterizedTest(name = "{0}, objection {1}, {2} changed: {3}")
    @CsvSource({
        "LEASE,       ,        nothing,  PUBLISH,          ''",
        "LEASE,       ,        output,   PUBLISH,          ''",
        "LEASE,       ,        input,    PUBLISH_AS_STALE, orders changed while it ran",
        "LEASE,       ,        conflict, RECOMPUTE,        orders was dropped",
        "LEASE,       no rows, nothing,  HOLD,             no rows",
        "ENDED_LEASE, ,        nothing,  DISCARD,          the attempt was ended from outside",
        "ENDED_LEASE, no rows, nothing,  DISCARD,          the attempt was ended from outside",
        "APPROVAL,    no rows, nothing,  PUBLISH,          ''",
        "APPROVAL,    no rows, output,   RECOMPUTE,        orders changed",
        "APPROVAL,    no rows, input,    RECOMPUTE,        orders changed",
        "APPROVAL,    no rows, conflict, RECOMPUTE,        orders was dropped"
    })
    void decides(Warrant warrant, String objection, String meanwhile, Action action, String reason) {
        assertThat(PublishRule.decide(new Candidate(warrant, Optional.ofNullable(objection), MEANWHILE.get(meanwhile))))
                .isEqualTo(new Ruling(action, reason));
    }

    /** The queue relies on this when it does not look at the warehouse for data that may not be published anyway. */
    @ParameterizedTest
    @CsvSource({"LEASE, no rows", "ENDED_LEASE, no rows", "ENDED_LEASE,"})
    void interferenceChangesNoRefusal(Warrant warrant, String objection) {
        var undisturbed = new Candidate(warrant, Optional.ofNullable(objection), Interference.NONE);

        assertThat(MEANWHILE.values())
                .map(found -> PublishRule.decide(undisturbed.given(found)))
                .containsOnly(PublishRule.decide(undisturbed))
                .noneMatch(ruling -> ruling.action().publishes());
    }
}
