package dev.daybreak.app.web.home;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.request.Request;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses which of the instances that share a cause are rerun together, and says why each of the others is left out, as
 * when its task is paused or removed.
 */
public record GroupRerun(List<Trouble> chosen, List<LeftOut> leftOut) {
    /** The most instances in one rerun. Their ids must fit into the body of the request that confirms it. */
    static final int MOST = 4_000;

    public record LeftOut(Trouble member, String why) {}

    /**
     * Chooses among a cause's members. If there are too many it takes the oldest, since later dates may build on them.
     */
    static GroupRerun of(Collection<Trouble> members, Project project, Set<String> paused) {
        List<Trouble> chosen = new ArrayList<>();
        List<LeftOut> leftOut = new ArrayList<>();
        members.stream()
                .sorted(Comparator.comparing(Trouble::key))
                .forEach(member -> obstacle(member, project, paused, chosen.size())
                        .ifPresentOrElse(why -> leftOut.add(new LeftOut(member, why)), () -> chosen.add(member)));
        return new GroupRerun(chosen, leftOut);
    }

    private static Optional<String> obstacle(Trouble member, Project project, Set<String> paused, int taken) {
        String task = member.key().task();
        if (!member.kind().hasEnded()) {
            return Optional.of("it is waiting, and goes on by itself when its cause is gone");
        }
        if (project.lacks(task)) {
            return Optional.of("its task was removed; mark it a success to release what waits for it");
        }
        // A run ignores a pause, but whoever reruns a whole group has hardly chosen to override this one.
        if (paused.contains(task)) {
            return Optional.of("its task is paused; resume that first, or rerun the instance from its own page");
        }
        return taken < MOST
                ? Optional.empty()
                : Optional.of("one rerun takes " + MOST + " instances; rerun the group again for the rest");
    }

    /** Empty if every member is left out. */
    Optional<Request> request() {
        return chosen.isEmpty()
                ? Optional.empty()
                : Optional.of(Request.rerun(chosen.stream().map(Trouble::key).toList()));
    }
}
