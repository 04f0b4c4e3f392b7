--@check=min(n) != 2
CREATE TABLE IF NOT EXISTS src (n BIGINT) PARTITIONED BY (ds STRING);
INSERT OVERWRITE TABLE src PARTITION (ds = '${bizdate}') SELECT CAST(substr('${bizdate}', 7) AS BIGINT);
