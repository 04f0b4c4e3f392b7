package dev.daybreak.app.web.table.catalogue;

import dev.daybreak.sql.table.Column;
import java.util.List;

/** @param columns those whose name or comment has one of the words, the best first */
public record TableMatch(CatalogueEntry table, List<Column> columns) {}
