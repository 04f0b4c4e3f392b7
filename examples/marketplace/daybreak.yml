project: marketplace
timezone: Asia/Singapore

params:
  day_before: "${yyyymmdd-1}"
  fault: none   # The example's README lists the faults that --param can plant.

tasks:
  "**": {owner: data@example.com, schedule: "daily 00:00"}
  # Every country's feed must arrive, and at about yesterday's size.
  "ods_product_*":
    retries: 2
    check:
      - not_empty
      - row_count change vs 1d warn 20% block 35%

alerts:
  to: [oncall@example.com]

baselines:
  - {name: morning, tasks: [ads_venture_daily, ads_top_product], by: "07:00", margin: 30m, priority: 5}
