package dev.daybreak.app.web.task;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.project.Project;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.fingerprint.Fingerprints;
import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.query.ScriptQueries;
import dev.daybreak.scheduler.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Explains why an instance is outdated: how its task now differs from the version that computed it. The script is shown
 * as a diff. Anything else that has changed is only named, since a variable may hold a secret.
 *
 * @param script empty if the earlier one was not stored
 * @param findings sentences; there is always one unless the script's difference says it all
 */
public record Changes(Optional<LineDiff> script, List<String> findings) {
    private static final int MOST_NAMED = 8;

    /** Empty unless the instance is outdated. */
    public static Optional<Changes> of(Backend backend, InstanceView instance) {
        Project project = backend.project();
        return project.find(instance.key().task())
                .filter(task -> instance.outdated())
                .map(task -> between(
                        backend.scripts().versionOf(instance.id()),
                        task.kind(),
                        task.text(),
                        project.fingerprints().ingredients(task, Overrides.NONE),
                        Redaction.of(project.config())))
                .map(changes -> changes.given(
                        backend.requests().asLastComputed(backend.requests().runOf(instance.key()), false)));
    }

    static Changes between(
            Optional<ScriptQueries.Version> earlier,
            Task.Kind kind,
            String script,
            SortedMap<String, String> ingredients,
            UnaryOperator<String> redaction) {
        if (earlier.isEmpty()) {
            return new Changes(
                    Optional.empty(),
                    List.of("It ran before scripts were stored, so what has changed cannot be told."));
        }
        // An earlier release stored scripts with their secrets.
        String old = redaction.apply(earlier.get().script());
        String present = redaction.apply(script);
        LineDiff diff = LineDiff.of(old, present);
        boolean meansTheSame = Fingerprints.ofText(kind, old).equals(Fingerprints.ofText(kind, present));
        List<String> findings = new ArrayList<>();
        if (meansTheSame) {
            findings.add(
                    diff.lines().isEmpty()
                            ? "The script is the same."
                            : "The script differs only in comments, annotations or layout.");
        }
        boolean usesASecret = !Fingerprints.ofText(kind, present).equals(Fingerprints.ofText(kind, script));
        if (meansTheSame && usesASecret) {
            findings.add("A secret in it may have changed. Secrets are neither stored nor compared.");
        }
        List<String> others = earlier.get()
                .ingredients()
                .map(before -> compared(new TreeMap<>(before), ingredients, meansTheSame))
                .orElse(List.of());
        findings.addAll(others);
        if (meansTheSame && !usesASecret && others.isEmpty()) {
            findings.add("Something that it uses has changed, but this run did not record what. It now uses: "
                    + Wording.list(
                            List.copyOf(Sets.union(named(ingredients), Set.of("the project's settings"))), MOST_NAMED)
                    + ".");
        }
        return new Changes(Optional.of(diff), findings);
    }

    private static Set<String> named(SortedMap<String, String> ingredients) {
        return Sets.filter(ingredients.keySet(), name -> !name.startsWith("setting "));
    }

    /** What an edit of the script has brought in or left out shows in its difference, and is not repeated. */
    private static List<String> compared(
            SortedMap<String, String> before, SortedMap<String, String> now, boolean scriptIsTheSame) {
        MapDifference<String, String> difference = Maps.difference(before, now);
        List<String> findings = new ArrayList<>();
        difference.entriesDiffering().keySet().forEach(name -> findings.add("The " + name + " has changed."));
        if (scriptIsTheSame) {
            difference.entriesOnlyOnRight().keySet().forEach(name -> findings.add("It now uses the " + name + "."));
            difference
                    .entriesOnlyOnLeft()
                    .keySet()
                    .forEach(name -> findings.add("It no longer uses the " + name + "."));
        }
        return findings;
    }

    /** A run with options of its own is outdated from the start, though nobody has edited anything. */
    private Changes given(Request computed) {
        List<String> options = new ArrayList<>();
        new TreeSet<>(computed.params().keySet()).forEach(name -> options.add("--param " + name));
        computed.maxPt().ifPresent(mode -> options.add("--max-pt"));
        computed.clock().ifPresent(mode -> options.add("--clock"));
        if (options.isEmpty()) {
            return this;
        }
        String remark = "It was run with " + String.join(", ", options) + ".";
        return new Changes(
                script, Stream.concat(findings.stream(), Stream.of(remark)).toList());
    }
}
