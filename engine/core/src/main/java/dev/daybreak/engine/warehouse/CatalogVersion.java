package dev.daybreak.engine.warehouse;

/** The warehouse's last commit. While it is the same, nothing in the warehouse has changed. */
public record CatalogVersion(long commit) {
    public static CatalogVersion of(Warehouse warehouse) {
        return new CatalogVersion(Jdbc.with(warehouse.database(), jdbc -> new Catalog(jdbc).lastCommit()));
    }
}
