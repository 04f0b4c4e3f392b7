package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.app.plan.PlanOutline;
import dev.daybreak.project.Project;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestPreview;
import java.io.PrintWriter;

/** {@code --dry-run}: what would run, in which order, what could go wrong, and how long it would take. */
record PlanReport(Project project, Request request, PrintWriter out) {
    private static final int NAMES_SHOWN = 4;

    void print(RequestPreview preview) {
        PlanOutline plan = PlanOutline.of(project, request, preview);
        if (!plan.steps().isEmpty()) {
            var table = new TextTable("TASK", "INSTANCES", "BIZDATES", "AFTER");
            plan.steps()
                    .forEach(step -> table.add(
                            step.task(), step.instances(), step.when(), Wording.list(step.after(), NAMES_SHOWN)));
            table.printTo(out);
            out.println();
        }
        if (!plan.hazards().isEmpty()) {
            out.println("Hazards:");
            plan.hazards().forEach(hazard -> out.println("  " + hazard));
            out.println();
        }
        plan.warnings().forEach(warning -> out.println("warning: " + warning));
        out.println(plan.summary());
    }
}
