package dev.daybreak.project.fingerprint;

import com.google.common.base.Suppliers;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.SignificantWords;
import dev.daybreak.sql.syntax.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The fingerprints of one version of a project's tasks, each worked out when it is first asked for. A fingerprint covers
 * the script without comments and layout, and the views, functions, resources, variables and settings that it uses. It
 * is the same for all of a task's dates, and whatever the task's file is called.
 *
 * <p>Fingerprints are stored. A change to how they are computed makes every user's instances outdated.
 */
public final class Fingerprints {
    private record Asked(String task, Overrides overrides, boolean checks) {}

    private final ProjectConfig config;
    private final Supplier<Definitions> definitions;
    private final ResourceDigests resources;
    private final Map<Asked, Optional<Ingredients.Recipe>> recipes = new ConcurrentHashMap<>();

    public Fingerprints(ProjectConfig config, Collection<Task> tasks, List<Statement> ddl) {
        this.config = config;
        this.definitions = Suppliers.memoize(() -> new Definitions(config, tasks, ddl));
        this.resources = new ResourceDigests(config.directory());
    }

    /** Empty if the script uses a variable that has no value here, such as one from another process's environment. */
    public Optional<String> of(Task task, Overrides overrides) {
        return of(task, new Asked(task.name(), overrides, false));
    }

    /** The same for the task's checks, which change no row and so are no part of its fingerprint. */
    public Optional<String> ofChecks(Task task, Overrides overrides) {
        return of(task, new Asked(task.name(), overrides, true));
    }

    /**
     * A digest of each thing besides the script that the task's fingerprint covers, by a name such as {@code view orders}.
     * Comparing two tells what has changed, and gives away no value.
     */
    public SortedMap<String, String> ingredients(Task task, Overrides overrides) {
        SortedMap<String, String> digests = new TreeMap<>();
        recipe(task, new Asked(task.name(), overrides, false)).ifPresent(recipe -> {
            digests.putAll(recipe.named());
            recipe.resources().forEach(source -> digests.put("resource " + source, resources.of(source)));
        });
        return digests;
    }

    /** A digest of a script's text alone, without comments and layout. */
    public static String ofText(Task.Kind kind, String text) {
        return Digest.of(kind == Task.Kind.SQL ? SignificantWords.of(text) : SignificantLines.of(kind, text));
    }

    private Optional<String> of(Task task, Asked asked) {
        return recipe(task, asked).map(this::withResources);
    }

    private Optional<Ingredients.Recipe> recipe(Task task, Asked asked) {
        return recipes.computeIfAbsent(asked, unused -> gather(task, asked));
    }

    private Optional<Ingredients.Recipe> gather(Task task, Asked asked) {
        try {
            var ingredients = new Ingredients(config, definitions.get(), task, asked.overrides());
            return Optional.of(asked.checks() ? ingredients.gatherChecks() : ingredients.gather());
        } catch (DaybreakException unbound) {
            return Optional.empty();
        }
    }

    private String withResources(Ingredients.Recipe recipe) {
        return recipe.resources().isEmpty()
                ? recipe.digest()
                : Digest.of(Stream.concat(
                                Stream.of(recipe.digest()),
                                recipe.resources().stream().map(resources::of))
                        .toList());
    }
}
