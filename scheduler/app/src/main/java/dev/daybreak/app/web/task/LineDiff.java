package dev.daybreak.app.web.task;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.AbstractDelta;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.syntax.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * The lines in which two scripts differ, each run of them with a few of its neighbours.
 *
 * @param exact false if so much differs that the scripts are given one after the other
 */
public record LineDiff(List<Line> lines, boolean exact) {
    /** The search takes time by the square of this. */
    static final int MOST_EDITS = 1_000;

    private static final int CONTEXT = 3;

    public enum Kind {
        SAME,
        REMOVED,
        ADDED,
        /** Stands for unchanged lines that are left out. */
        FOLDED
    }

    /** The numbers count from 1, and are 0 where that script lacks the line. */
    public record Line(Kind kind, int before, int after, String text) {}

    static LineDiff of(String before, String after) {
        List<String> old = linesOf(before);
        List<String> now = linesOf(after);
        var walk = new Walk(old, now);
        try {
            for (AbstractDelta<String> delta :
                    DiffUtils.diff(old, now, new Limit()).getDeltas()) {
                walk.keepUpTo(delta.getSource().getPosition());
                walk.replace(delta.getSource().size(), delta.getTarget().size());
            }
        } catch (CancellationException tooDifferent) {
            walk.replace(old.size(), now.size());
            return new LineDiff(List.copyOf(walk.lines), false);
        }
        if (!walk.lines.isEmpty()) {
            walk.keepUpTo(old.size());
        }
        return new LineDiff(List.copyOf(walk.lines), true);
    }

    public long count(Kind kind) {
        return lines.stream().filter(line -> line.kind() == kind).count();
    }

    private static List<String> linesOf(String script) {
        return SourceText.of("", script).text().lines().toList();
    }

    private static final class Walk {
        private final List<String> old;
        private final List<String> now;
        private final List<Line> lines = new ArrayList<>();
        private int before;
        private int after;

        Walk(List<String> old, List<String> now) {
            this.old = old;
            this.now = now;
        }

        void keepUpTo(int end) {
            int foldFrom = lines.isEmpty() ? before : before + CONTEXT;
            int foldTo = end == old.size() && now.size() - after == end - before ? end : end - CONTEXT;
            for (; before < end; before++, after++) {
                if (before < foldFrom || before >= foldTo || foldTo - foldFrom == 1) {
                    lines.add(new Line(Kind.SAME, before + 1, after + 1, old.get(before)));
                } else if (before == foldFrom) {
                    lines.add(new Line(Kind.FOLDED, 0, 0, Wording.count(foldTo - foldFrom, "unchanged line")));
                }
            }
        }

        void replace(int removed, int added) {
            for (int end = before + removed; before < end; before++) {
                lines.add(new Line(Kind.REMOVED, before + 1, 0, old.get(before)));
            }
            for (int end = after + added; after < end; after++) {
                lines.add(new Line(Kind.ADDED, 0, after + 1, now.get(after)));
            }
        }
    }

    private static final class Limit implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int edits, int most) {
            if (edits > MOST_EDITS) {
                throw new CancellationException();
            }
        }

        @Override
        public void diffEnd() {}
    }
}
