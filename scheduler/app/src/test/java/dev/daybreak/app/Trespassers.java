package dev.daybreak.app;

import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.migrations.jooq.tables.records.WorkRecord;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Ways to write the table {@code work} from outside its package, each of which {@link TableWriters} must notice. */
final class Trespassers {

    private Trespassers() {}

    static final class InSql {
        void write(DSLContext db) {
            db.execute("with gone as (DELETE FROM\n public.work returning id) select * from gone");
        }
    }

    static final class InATemplate {
        void write(DSLContext db) {
            db.execute("delete from {0}", WORK);
        }
    }

    static final class ThroughAnAlias {
        void write(DSLContext db) {
            var alias = WORK.as("w");
            db.update(alias).set(alias.NOTE, "").execute();
        }
    }

    static final class ThroughARecord {
        void write(DSLContext db) {
            db.fetch(WORK).forEach(WorkRecord::delete);
        }
    }

    static final class ByName {
        void write(DSLContext db) {
            db.deleteFrom(DSL.table("work")).execute();
        }
    }
}
