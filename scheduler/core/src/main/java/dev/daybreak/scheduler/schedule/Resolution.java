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

/** Whether a new version of the project resolves against the tables, as they were at one moment. For one thread. */
final class Resolution {
    private final Warehouse warehouse;
    private final StoredSchemas basis;
    private final List<Problem> errors = new ArrayList<>();
    private CatalogVersion version;

    /**
     * An error that the running version has too is no reason to keep that one. Otherwise a task that was broken at start-up
     * would hold up every edit to the others.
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

    /** Whether some definition that it went by has changed since. Writing rows changes none. */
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
