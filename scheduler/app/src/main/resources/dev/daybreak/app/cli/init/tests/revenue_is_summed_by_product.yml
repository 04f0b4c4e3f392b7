# `daybreak test` runs the task on these rows alone. Columns that are left out are NULL.
task: ads_sales
bizdate: 20221001
given:
  ods_order:
    - {product: tea, quantity: 2, price: 4.50}
    - {product: tea, quantity: 1, price: 5.00}
    - {product: cocoa, quantity: 3, price: 5.25}
    - {product: cocoa, quantity: 9, price: 5.25, ds: 20220930}   # another day's order does not count
expect:
  ads_sales:
    - {product: tea, revenue: 14.00}
    - {product: cocoa, revenue: 15.75}
