package dev.daybreak.app.web.task;

import dev.daybreak.app.web.remedy.Diagnosis;
import dev.daybreak.app.web.remedy.RemedyJson;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the instance's page says stands in its way.
 *
 * @param refusal null unless it was, or would be, refused
 * @param holeCount may be more than are listed
 * @param outdated null unless it is
 */
record DiagnosisJson(
        Optional<String> refusal,
        Optional<Instant> refusedAt,
        List<Hole> holes,
        int holeCount,
        Optional<Outdated> outdated,
        List<RemedyJson> remedies) {

    /** @param state null if the instance has never run */
    record Hole(
            String data,
            Optional<String> task,
            Optional<String> bizdate,
            Optional<String> at,
            Optional<InstanceState> state,
            boolean expired) {}

    record Outdated(List<String> findings, List<LineDiff.Line> script) {}

    static DiagnosisJson of(Diagnosis diagnosis, Optional<Changes> changes) {
        return new DiagnosisJson(
                diagnosis.refusal().map(Refusal::reason),
                diagnosis.refusedAt(),
                diagnosis.gaps().stream().map(DiagnosisJson::hole).toList(),
                diagnosis.refusal().map(Refusal::holeCount).orElse(0),
                changes.map(found -> new Outdated(
                        found.findings(), found.script().map(LineDiff::lines).orElse(List.of()))),
                RemedyJson.allOf(diagnosis.remedies()));
    }

    private static Hole hole(Diagnosis.Gap gap) {
        Optional<InstanceKey> owner = gap.hole().owedBy();
        return new Hole(
                gap.hole().data(),
                owner.map(InstanceKey::task),
                owner.map(key -> Bizdates.format(key.bizdate())),
                owner.map(key -> key.slot().toString()),
                gap.debtor().map(InstanceView::state),
                gap.hole().expired());
    }
}
