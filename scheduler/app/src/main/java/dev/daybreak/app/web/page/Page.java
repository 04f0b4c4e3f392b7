package dev.daybreak.app.web.page;

import dev.daybreak.app.web.http.Access;
import java.util.List;

/**
 * What the frame around every page shows.
 *
 * @param project empty for a visitor who may not read
 * @param address the page's own path and query
 */
public record Page(String project, String address, Access access, Times times) {
    public static final List<Section> SECTIONS = List.of(
            new Section("Overview", "/"),
            new Section("Graph", "/graph"),
            new Section("Timeline", "/timeline"),
            new Section("Tables", "/tables"),
            new Section("Query", "/query"),
            new Section("Backfills", "/backfills"),
            new Section("Alerts", "/alerts"),
            new Section("Audit", "/audit"));

    public record Section(String label, String path) {}

    public boolean mayRead() {
        return access.allows(Access.READ);
    }

    /** A page offers actions only if this holds. */
    public boolean mayAct() {
        return access.allows(Access.ACT);
    }

    public boolean isIn(Section section) {
        return section.path().equals("/")
                ? address.matches("/(\\?.*|tasks/.*|causes.*)?")
                : address.startsWith(section.path());
    }

    /** This page with one parameter changed. */
    public String with(String name, Object value) {
        return Links.with(address, name, value);
    }

    public String without(String name) {
        return with(name, "");
    }
}
