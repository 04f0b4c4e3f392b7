task: dws_product_feature
bizdate: 20221002
given:
  dws_product_feature:
    - {ds: 20221001, product_id: 1, first_seen: 20220901, versions: 3}
    - {ds: 20221001, product_id: 2, first_seen: 20221001, versions: 1}
  dwd_product_change:
    - {product_id: 2, image_url: new.jpg}
    - {product_id: 3, image_url: first.jpg}
expect:
  dws_product_feature:
    - {product_id: 1, first_seen: 20220901, versions: 3}
    - {product_id: 2, first_seen: 20221001, versions: 2}
    - {product_id: 3, first_seen: 20221002, versions: 1}
