# The given rows stand in for the file that the task loads.
task: ods_order
bizdate: 20221001
given:
  ods_order:
    - {order_id: 1, product: tea, quantity: 2, price: -4.50}
expect_blocked: true
