package dev.daybreak.app.web.table.catalogue;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.engine.warehouse.PublishedShapes;
import dev.daybreak.project.Project;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.table.TableName;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the catalogue as it is at this moment, and builds it again only when a definition or the project has changed. */
public final class LiveCatalogue {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(15);

    private final Backend backend;
    private final PublishedShapes published;
    private @Nullable Catalogue latest;

    private LiveCatalogue(Backend backend) {
        this.backend = backend;
        this.published = new PublishedShapes(backend.warehouse());
    }

    /**
     * It also looks in the background. Otherwise the first request after a start, or after a night of publishing, would
     * have to read the metadata of every table.
     */
    public static LiveCatalogue of(Backend backend) {
        var catalogue = new LiveCatalogue(backend);
        backend.scheduler().every("catalogue", BETWEEN_LOOKS, catalogue::now);
        return catalogue;
    }

    public Catalogue now() {
        return of(backend.project(), published.now());
    }

    private synchronized Catalogue of(Project project, Map<TableName, Shape> shapes) {
        if (latest == null || !latest.project().equals(project)) {
            latest = new Catalogue(new DeclaredTables(project), shapes);
        }
        latest = latest.over(shapes);
        return latest;
    }
}
