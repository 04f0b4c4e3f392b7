package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.RowsFormat;
import dev.daybreak.scheduler.audit.QueryEntry;

/**
 * One query, and who asks for it.
 *
 * @param id by which it can be cancelled
 * @param download whether it has the limits of a download
 */
public record Order(String id, String actor, String address, Question question, RowsFormat format, boolean download) {
    QueryEntry.Asked asked() {
        return new QueryEntry.Asked(actor, address, format.label(), question.bizdate(), question.text());
    }
}
