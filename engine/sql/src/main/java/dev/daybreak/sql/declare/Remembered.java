package dev.daybreak.sql.declare;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The last CREATE statement of each declarer of one table or view, as the warehouse remembers it. A declarer is a
 * task's script, or the {@code ddl/} folder. Each is compared with its own last statement, so that two declarers that
 * disagree do not change the table back and forth on every run.
 *
 * @param inherited whether the table dates from a release that remembered no statements, and so may have declarers that
 *     have not been seen yet. The first statement seen of each is taken as unchanged.
 */
public record Remembered(boolean inherited, Map<String, Said> byDeclarer) {
    /** For a table or view that exists and has nothing remembered. */
    public static final Remembered INHERITED = new Remembered(true, Map.of());

    public static final Remembered NEW = new Remembered(false, Map.of());

    /**
     * One declarer's last statement.
     *
     * @param revision counts its changes, so that an attempt with an older snapshot cannot put an older statement back
     * @param declaration empty once another declarer has taken its place
     */
    public record Said(int revision, Optional<Declaration> declaration) {}

    /** Keeps what two transactions have each learned. */
    public Remembered mergedWith(Remembered later) {
        Map<String, Said> all = new TreeMap<>(byDeclarer);
        later.byDeclarer.forEach((declarer, said) ->
                all.merge(declarer, said, (ours, theirs) -> ours.revision() > theirs.revision() ? ours : theirs));
        return new Remembered(inherited && later.inherited, all);
    }

    /** Says that every declarer of the time of the upgrade has been met. */
    public Remembered complete() {
        return new Remembered(false, byDeclarer);
    }

    Map<String, Declaration> declarations() {
        Map<String, Declaration> declarations = new TreeMap<>();
        byDeclarer.forEach((declarer, said) -> said.declaration().ifPresent(it -> declarations.put(declarer, it)));
        return declarations;
    }

    Remembered with(String declarer, Optional<Declaration> declaration) {
        Map<String, Said> all = new TreeMap<>(byDeclarer);
        Said last = all.get(declarer);
        all.put(declarer, new Said(last == null ? 1 : last.revision() + 1, declaration));
        return new Remembered(inherited, all);
    }
}
