package dev.daybreak.app.web.home;

import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.Trouble;
import java.util.List;

/** A button beside a cause. It leads to a page that asks first. */
public record Button(String label, String address) {
    static List<Button> all(CauseRow row) {
        Trouble.Kind kind = row.cause().kind();
        InstanceKey key = row.first().key();
        if (kind == Trouble.Kind.PAUSED && row.cause().tasks().size() == 1) {
            return List.of(new Button("Resume…", Links.task(key.task()) + "/resume"));
        }
        if (!kind.hasEnded()) {
            return List.of();
        }
        if (row.size() > 1) {
            return List.of(new Button("Rerun all " + Text.number(row.size()) + "…", row.address("/rerun")));
        }
        if (row.isRemoved(key)) {
            return List.of(new Button("Mark success…", Links.action(key, "mark-success")));
        }
        var rerun = new Button("Rerun…", Links.rerun(key));
        return kind == Trouble.Kind.BLOCKED
                ? List.of(new Button("Approve…", Links.action(key, "approve")), rerun)
                : List.of(rerun);
    }
}
