-- What each run's rows looked like. As with check_metric, published rows are the references of later runs, and
-- the others belong to held data.
CREATE TABLE check_shape (
    task       text     NOT NULL,
    table_name text     NOT NULL, -- as the script spells it, so a dated table has one history
    slot       time     NOT NULL,
    bizdate    date     NOT NULL,
    published  boolean  NOT NULL,
    approved   boolean  NOT NULL,
    format     smallint NOT NULL,
    shape      bytea    NOT NULL,
    PRIMARY KEY (task, slot, bizdate, table_name, published)
);

-- A shape is mostly hashes, which do not compress. A small one is best read where its row is.
ALTER TABLE check_shape ALTER COLUMN shape SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);

ALTER TABLE check_outcome
    ADD COLUMN column_name text NOT NULL DEFAULT '',
    ADD COLUMN explanation jsonb;
