package dev.daybreak.app.web.home;

import dev.daybreak.app.web.remedy.RemedyJson;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.triage.Cause;
import java.time.Instant;
import java.util.List;

/** One row of "Needs a person". */
public record CauseJson(
        String id,
        Trouble.Kind kind,
        String reason,
        String explanation,
        int holdsUp,
        List<Endangered> endangers,
        List<Member> instances,
        List<RemedyJson> remedies) {

    public record Endangered(String baseline, Instant committedAt) {}

    /** @param slot {@code 00:00} for a task that runs once a day */
    public record Member(long id, String task, String bizdate, String slot, String reason) {
        static Member of(Trouble trouble, String reason) {
            return new Member(
                    trouble.id(),
                    trouble.key().task(),
                    Bizdates.format(trouble.key().bizdate()),
                    trouble.key().slot().toString(),
                    reason);
        }
    }

    static CauseJson of(CauseRow row) {
        Cause cause = row.cause();
        return new CauseJson(
                cause.id(),
                cause.kind(),
                row.reason(),
                row.explanation(),
                cause.holdsUp(),
                cause.endangers().stream()
                        .map(deadline -> new Endangered(deadline.baseline(), deadline.committedAt()))
                        .toList(),
                cause.members().stream()
                        .map(member -> Member.of(member, member.reason()))
                        .toList(),
                RemedyJson.allOf(row.rerunFromOrigin().stream().toList()));
    }
}
