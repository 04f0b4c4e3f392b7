-- Stands in for the six shops' own systems: what each lists on a day, and how often it is ordered.
-- Every "random" number is a piece of an MD5 digest, so any date gives the same rows every time.

CREATE TABLE IF NOT EXISTS sim_listing (
    venture    STRING,
    product_id BIGINT,
    seller_id  BIGINT,
    category   STRING,
    image_url  STRING,
    price      DECIMAL(18, 2),
    orders     BIGINT
)
PARTITIONED BY (ds STRING)
LIFECYCLE 7;

WITH shelf AS (
    -- A shop has a fixed number of places, each holding one product for 200 days.
    SELECT  venture, shop, price_unit, place,
            DATEDIFF(TO_DATE('${bizdate}', 'yyyymmdd'), DATETIME '1900-01-01 00:00:00', 'dd') + place * 37 AS age
    FROM    VALUES ('ID', 1, 600, 15000), ('MY', 2, 300, 5), ('PH', 3, 400, 60),
                   ('SG', 4, 200, 2), ('TH', 5, 350, 38), ('VN', 6, 450, 24000)
            shops (venture, shop, places, price_unit)
    LATERAL VIEW EXPLODE(SEQUENCE(1, places)) numbers AS place
),
product AS (
    SELECT  venture, shop, price_unit, place, age DIV 30 AS price_period,
            shop * 100000000L + age DIV 200 * 1000 + place AS product_id
    FROM    shelf
),
dice AS (
    SELECT  venture, shop, price_unit, place, product_id,
            CAST(CONV(SUBSTR(MD5(CONCAT('seed7/', product_id)), 1, 8), 16, 10) AS BIGINT) AS for_ever,
            CAST(CONV(SUBSTR(MD5(CONCAT('seed7/', product_id, '/', price_period)), 1, 8), 16, 10) AS BIGINT) AS for_a_month,
            CAST(CONV(SUBSTR(MD5(CONCAT('seed7/', product_id, '/${bizdate}')), 1, 8), 16, 10) AS BIGINT) AS for_today,
            WEEKDAY(TO_DATE('${bizdate}', 'yyyymmdd')) AS day_of_week,
            -- Four dates are always bad. --param fault=… spoils any other.
            CASE '${bizdate}' WHEN '20221101' THEN 'empty_feed'
                              WHEN '20221103' THEN 'half_feed'
                              WHEN '20221105' THEN 'negative_price'
                              WHEN '20221107' THEN 'cents'
                              ELSE '${fault}' END AS fault
    FROM    product
)
INSERT OVERWRITE TABLE sim_listing PARTITION (ds = '${bizdate}')
SELECT  venture,
        product_id,
        shop * 1000 + for_ever % 40,
        ARRAY('beauty', 'electronics', 'fashion', 'groceries', 'home')[for_ever DIV 40 % 5],
        CONCAT('https://img.example.com/', product_id, '/', for_a_month % 3, '.jpg'),
        IF(fault = 'negative_price' AND venture = 'SG' AND place = 1, -1, 1)
            * IF(fault = 'cents' AND venture = 'MY', 100, 1)
            * CAST((300 + for_ever % 4000 + for_a_month % 200) * price_unit AS DECIMAL(16, 0)) * 0.01BD,
        -- People shop most at the weekend.
        for_today DIV 100 % CASE WHEN day_of_week >= 5 THEN 5 WHEN day_of_week = 4 THEN 4 ELSE 3 END
FROM    dice
WHERE   (place = 1 OR for_today % 100 < IF(day_of_week >= 5, 95, 99))  -- the rest are sold out
AND     NOT (fault = 'empty_feed' AND venture = 'VN')
AND     NOT (fault = 'half_feed' AND venture = 'TH' AND place % 2 = 0);
