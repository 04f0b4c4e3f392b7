package dev.daybreak.app.web.home;

import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.app.web.remedy.Offer;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.Trouble;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A button beside a cause. It leads to a page that asks first. */
public record Button(String label, String address) {
    static List<Button> all(CauseRow row) {
        InstanceKey key = row.first().key();
        return switch (row.cause().kind()) {
            case FAILED, BLOCKED ->
                Stream.concat(fromOrigin(row).stream(), ofEnded(row).stream()).toList();
            case HOLE -> List.of(new Button("Remedies…", Links.exactly(key) + "#remedies"));
            case PAUSED ->
                row.cause().tasks().size() == 1
                        ? List.of(new Button("Resume…", Links.task(key.task()) + "/resume"))
                        : List.of();
            case AWAITING_INPUT -> List.of();
        };
    }

    private static Optional<Button> fromOrigin(CauseRow row) {
        return row.rerunFromOrigin()
                .flatMap(rerun -> new Offer(rerun)
                        .form()
                        .map(form -> new Button(
                                "Rerun from " + rerun.request().tasks().get(0) + "…", form)));
    }

    private static List<Button> ofEnded(CauseRow row) {
        InstanceKey key = row.first().key();
        if (row.size() > 1) {
            return List.of(new Button("Rerun all " + Text.number(row.size()) + "…", row.address("/rerun")));
        }
        if (row.isRemoved(key)) {
            return List.of(new Button("Mark success…", Links.action(key, "mark-success")));
        }
        var rerun = new Button("Rerun…", Links.rerun(key));
        return row.cause().kind() == Trouble.Kind.BLOCKED
                ? List.of(rerun, new Button("Approve…", Links.action(key, "approve")))
                : List.of(rerun);
    }
}
