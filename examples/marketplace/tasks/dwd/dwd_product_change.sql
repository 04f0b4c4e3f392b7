-- Products that are new today, or whose picture or price has changed: only these need new features.
-- Their number swings with the weekday, so it is judged by a learned band.
--@check=row_count anomaly warn

CREATE TABLE IF NOT EXISTS dwd_product_change (
    product_id BIGINT,
    venture    STRING,
    image_url  STRING,
    price      DECIMAL(18, 2)
)
PARTITIONED BY (ds STRING)
LIFECYCLE 400;

INSERT OVERWRITE TABLE dwd_product_change PARTITION (ds = '${bizdate}')
SELECT  today.product_id, today.venture, today.image_url, today.price
FROM    (SELECT * FROM dwd_product WHERE ds = '${bizdate}') today
LEFT ANTI JOIN (SELECT * FROM dwd_product WHERE ds = '${day_before}') yesterday
ON      today.product_id = yesterday.product_id
AND     today.image_url = yesterday.image_url
AND     today.price = yesterday.price;
