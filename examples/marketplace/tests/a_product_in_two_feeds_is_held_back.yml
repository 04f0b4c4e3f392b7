task: dwd_product
bizdate: 20221001
given:
  ods_product_my: [{product_id: 1, price: 30}]
  ods_product_sg: [{product_id: 1, price: 10}]
expect_blocked: true
