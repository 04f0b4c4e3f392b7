task: dws_product_sales
bizdate: 20221001
given:
  ods_order:
    - {product_id: 1, quantity: 2}
    - {product_id: 1, quantity: 1}
    - {product_id: 9, quantity: 5}   # no feed lists this product, so it is left out
  dwd_product:
    - {product_id: 1, venture: SG, category: toys, price: 10}
    - {product_id: 2, venture: SG, category: toys, price: 99}
  dim_venture:
    - {venture: SG, usd_rate: 0.7}
expect:
  dws_product_sales:
    - {product_id: 1, category: toys, orders: 2, revenue_usd: 21}
