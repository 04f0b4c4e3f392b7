package dev.daybreak.project.config;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Sets;
import dev.daybreak.sql.problem.Position;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The environment variables that {@code daybreak.yml} uses in its secrets. Users' code gets one only by asking for it.
 *
 * @param granting those that grant access, as a password in an address does and its host does not
 * @param credentials the values of those
 * @param references the variables that each value under {@code params} and {@code tasks} refers to
 * @param referenced the values of those
 */
public record SecretVariables(
        Set<String> names,
        Set<String> granting,
        List<Secret> credentials,
        ImmutableSetMultimap<Position, String> references,
        List<Secret> referenced) {

    public SecretVariables {
        names = Set.copyOf(names);
        granting = Set.copyOf(granting);
        credentials = List.copyOf(credentials);
        referenced = List.copyOf(referenced);
    }

    /** Those that are kept from a task which asks for some. */
    public Set<String> except(Set<String> asked) {
        return Set.copyOf(Sets.difference(names, asked));
    }

    /** Whether a variable's definition holds the value of one of some environment variables. */
    public boolean refersTo(Located definition, Set<String> variables) {
        return definition.path().equals(ProjectConfig.FILE_NAME)
                && !Collections.disjoint(references.get(definition.position()), variables);
    }
}
