package dev.daybreak.scheduler.schedule;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybreak.engine.warehouse.CatalogVersion;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.validate.Validator;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The errors found by validating a new version of the project against the warehouse's tables, such as an unknown
 * column. It remembers the definitions that it used, so that {@link ProjectWatch} can try a rejected version again when
 * they change. It is not thread-safe.
 */
final class Resolution {
    private final Warehouse warehouse;
    private final StoredSchemas basis;
    private final List<Problem> errors = new ArrayList<>();
    private CatalogVersion version;

    /**
     * Validates the next version, and leaves out the errors that the running version has too. Otherwise a task that was
     * broken at start-up would hold up every edit to the others.
     */
    Resolution(LoadResult next, Project running, Warehouse warehouse) {
        this.warehouse = warehouse;
        this.version = CatalogVersion.of(warehouse);
        try (StoredSchemas stored = new StoredSchemas(warehouse)) {
            basis = stored;
            List<Problem> found = errorsOf(next, stored);
            Multiset<Problem> old = HashMultiset.create();
            if (!found.isEmpty()) {
                errorsOf(LoadResult.of(running, Map.of()), stored).forEach(error -> old.add(anywhereInItsFile(error)));
            }
            for (Problem error : found) {
                if (!old.remove(anywhereInItsFile(error))) {
                    errors.add(error);
                }
            }
        }
    }

    List<Problem> errors() {
        return List.copyOf(errors);
    }

    /** Whether a definition that the validation used has changed since. Writing rows changes no definition. */
    boolean isOvertaken() {
        CatalogVersion now = CatalogVersion.of(warehouse);
        if (now.equals(version)) {
            return false;
        }
        try (StoredSchemas later = new StoredSchemas(warehouse)) {
            if (!basis.agreesWith(later)) {
                return true;
            }
        }
        version = now;
        return false;
    }

    private static List<Problem> errorsOf(LoadResult loaded, StoredSchemas stored) {
        return Validator.against(stored.stored(), loaded, Map.of()).errors();
    }

    private static Problem anywhereInItsFile(Problem error) {
        return Problem.error(error.path(), Position.NONE, error.code(), error.message());
    }
}
