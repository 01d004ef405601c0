# The results that the cases are checked against: free SQL, or a metric query.
cities: >-
  SELECT city, SUM(amount) AS sales, SUM(orders) AS orders FROM tills
  WHERE void = 0 AND day >= '2025-05-01' AND day < '2026-06-01' GROUP BY city ORDER BY sales DESC
channels: {metrics: [takings, returned], group_by: [tills.channel], period: {start: 2025-05-01, end: 2026-05-31}}
months: {metrics: [takings, tickets], grain: month, period: {start: 2026-03-01, end: 2026-05-31}}
city_months: {metrics: [takings], group_by: [tills.city], grain: month, period: {start: 2026-03-01, end: 2026-05-31}}
city_channels: {metrics: [takings], group_by: [tills.city, tills.channel], period: {start: 2026-05-01, end: 2026-05-31}}
compared: {metrics: [takings], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}, compare: previous}
year_ago: {metrics: [takings], period: {start: 2026-05-01, end: 2026-05-31}, compare: year_ago}
rates: {metrics: [return_rate, per_ticket], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}}
shares: {metrics: [takings], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}, share: true}
running: {metrics: [takings], grain: month, period: {start: 2026-03-01, end: 2026-05-31}, running_total: true}
top_two: {metrics: [takings], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}, order: {metric: takings}, limit: 2}
may_total: {metrics: [takings], period: {start: 2026-05-01, end: 2026-05-31}}
april: >-
  SELECT city, MEASURE(takings) AS revenue FROM tills WHERE day >= '2026-04-01' AND day < '2026-05-01' GROUP BY city
may: >-
  SELECT city, MEASURE(takings) AS revenue FROM tills WHERE day BETWEEN '2026-05-01' AND '2026-05-31' GROUP BY city
years: >-
  SELECT city, SUM(CASE WHEN day < '2026-01-01' THEN amount END) AS sales_2025,
  SUM(CASE WHEN day >= '2026-01-01' THEN amount END) AS sales_2026 FROM tills WHERE day LIKE '%-05-%' GROUP BY city
year_month: >-
  SELECT CAST(STRFTIME('%Y', day) AS INTEGER) AS year, CAST(STRFTIME('%m', day) AS INTEGER) AS month,
  SUM(amount) AS total FROM tills GROUP BY 1, 2 ORDER BY 1, 2
percents: >-
  SELECT channel, SUM(orders) AS order_count, ROUND(100.0 * SUM(orders) / (SELECT SUM(orders) FROM tills), 2) AS share_pct,
  AVG(amount) AS avg_amount FROM tills GROUP BY channel
drinks: SELECT name, price, cups, profit FROM drinks ORDER BY cups DESC
sizes: SELECT size, SUM(cups) AS cups FROM drinks GROUP BY size
large_tills: SELECT id, city, amount FROM tills WHERE amount > 200000 ORDER BY amount DESC
three_drinks: SELECT name, cups FROM drinks ORDER BY cups DESC LIMIT 3
any_drinks: SELECT name, cups FROM drinks LIMIT 3
with_total: >-
  SELECT channel, SUM(orders) AS orders FROM tills GROUP BY channel UNION ALL SELECT 'Total', SUM(orders) FROM tills
lookalike: SELECT city, SUM(amount + refunded) AS sales FROM tills GROUP BY city
truncated: SELECT id, amount FROM tills
nothing: SELECT id, amount FROM tills WHERE amount < 0
carriers: >-
  SELECT carrier, SUM(parcels) AS parcels, SUM(freight_cost) AS total_cost, 1.0 * SUM(late) / SUM(parcels) AS late_rate,
  AVG(transit_days) AS avg_transit_days FROM shipments WHERE quarter = '2026-Q2' GROUP BY carrier ORDER BY parcels DESC
carrier_quarters: >-
  SELECT carrier, quarter, parcels, freight_cost, ROUND(100.0 * late / parcels, 1) AS late_pct FROM shipments ORDER BY 1, 2
quarters: SELECT quarter, SUM(parcels) AS 包裹数, SUM(freight_cost) AS 运费 FROM shipments GROUP BY quarter ORDER BY quarter
freight: SELECT COUNT(DISTINCT carrier) AS carriers, SUM(parcels) AS parcels, SUM(late) AS late_parcels FROM shipments
without_hangzhou: SELECT MEASURE(takings) AS sales FROM tills WHERE city <> '杭州'
two_cities: SELECT MEASURE(takings) AS sales FROM tills WHERE city IN ('杭州', '苏州')
all_time: {metrics: [takings, tickets, per_ticket]}
rate_change: {metrics: [return_rate], period: {start: 2026-05-01, end: 2026-05-31}, compare: previous}
part: {metrics: [takings], period: {start: 2026-05-01, end: 2026-05-31}, share_of: [{column: tills.channel, values: [delivery]}]}
city_parts: {metrics: [takings], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}, share_of: [{column: tills.channel, values: [delivery]}]}
filtered: {metrics: [takings], period: {start: 2026-04-10, end: 2026-05-20}, filters: [{column: tills.channel, op: not_in, values: [delivery]}]}
best_city: {metrics: [takings], group_by: [tills.city], order: {metric: takings}, limit: 1}
fastest: {metrics: [takings], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}, compare: previous, order: {metric: takings, of: growth}, limit: 2}
best_each_month: {metrics: [takings], group_by: [tills.city], grain: month, period: {start: 2026-03-01, end: 2026-05-31}, order: {metric: takings}, limit: 1}
passing: {metrics: [takings], group_by: [tills.city], having: [{metric: takings, op: ">", value: 1000000}]}
none_passing: {metrics: [takings], group_by: [tills.city], having: [{metric: takings, op: ">", value: 9000000}]}
year_so_far: {metrics: [takings], grain: month, period: {start: 2026-01-01, end: 2026-12-31}}
by_quarter: {metrics: [takings], grain: quarter, period: {start: 2026-02-01, end: 2026-05-31}}
by_year: {metrics: [tickets], grain: year}
by_week: {metrics: [takings], grain: week, period: {start: 2026-05-04, end: 2026-05-17}}
may_weeks: {metrics: [takings], grain: week, period: {start: 2026-05-01, end: 2026-05-31}}
march_weeks: {metrics: [takings], grain: week, period: {start: 2026-03-09, end: 2026-04-19}}
by_day: {metrics: [takings], grain: day, period: {start: 2026-05-01, end: 2026-05-31}}
by_size: {metrics: [cups], group_by: [drinks.size]}
best_sizes: {metrics: [cups], group_by: [drinks.size], order: {metric: cups}, limit: 2}
no_data: {metrics: [takings], period: {start: 2020-01-01, end: 2020-12-31}}
record: {table: drinks, key: 101}
no_record: {table: drinks, key: 999}
reviews: SELECT id, body, phone, stars FROM reviews ORDER BY id
review_stars: SELECT body, SUM(stars) AS "a.b[0]" FROM reviews GROUP BY body
inner_limit: SELECT name, cups FROM (SELECT name, cups FROM drinks ORDER BY cups DESC LIMIT 3)
tied: {metrics: [till_count], group_by: [tills.channel], order: {metric: till_count}}
tied_at_limit: {metrics: [till_count], group_by: [tills.channel], order: {metric: till_count}, limit: 1}
review_ids: SELECT id - 1234567890123456788 AS id, stars FROM reviews
dear_drinks: SELECT SUM(cups) AS cups, AVG(profit) AS average_profit FROM drinks WHERE price > 30
slow_carriers: >-
  SELECT carrier, AVG(transit_days) AS average_transit, SUM(parcels) AS total_parcels FROM shipments GROUP BY carrier
  HAVING AVG(transit_days) > 2
middling: SELECT name FROM drinks WHERE cups BETWEEN 1000 AND 6000
five_stars: SELECT COUNT(*) AS n FROM reviews WHERE stars = 5
per_size: SELECT size AS 杯型, COUNT(*) AS 款数 FROM drinks WHERE size IS NOT NULL GROUP BY size ORDER BY 2 DESC, 1
dearest: SELECT size, MAX(price) AS dearest FROM drinks GROUP BY size
northline: SELECT quarter, parcels FROM shipments WHERE carrier = 'Northline'
review_keys: SELECT n AS 评价, stars + 1000 AS 评分ID FROM (SELECT id AS n, stars FROM reviews) AS r
fastest_city: {metrics: [takings], group_by: [tills.city], period: {start: 2026-05-01, end: 2026-05-31}, compare: previous, order: {metric: takings, of: growth}, limit: 1}
days_year_ago: {metrics: [takings], period: {start: 2026-05-10, end: 2026-05-20}, compare: year_ago}
cut_short: {metrics: [takings], group_by: [tills.city, tills.channel], grain: month, period: {start: 2026-03-01, end: 2026-05-31}}
busy_sizes: SELECT size, COUNT(*) AS drinks FROM drinks GROUP BY size HAVING COUNT(*) > 1
by_stars: SELECT stars, SUM(stars * 10 + 7) AS votes FROM reviews GROUP BY stars
medians: SELECT channel, AVG(amount) AS median_amount, AVG(refunded) AS avg_refunded FROM tills GROUP BY channel
drink_years: SELECT name, 2020 + id % 2 AS year, cups AS orders FROM drinks
sunday_sales: SELECT MEASURE(takings) AS weekend_sales FROM tills WHERE STRFTIME('%w', day) = '0'
size_l: SELECT SUM(cups) AS cups FROM drinks WHERE size = 'L'
second_city: {metrics: [takings], group_by: [tills.city], order: {metric: takings, place: 2}, limit: 1}
no_ninth_city: {metrics: [takings], group_by: [tills.city], order: {metric: takings, descending: false, place: 9}, limit: 1}
march: SELECT MEASURE(takings) AS sales FROM tills WHERE day >= DATE('2026-03-01') AND day < '2026-04-01 00:00:00'
march_by_text: SELECT MEASURE(takings) AS sales FROM tills WHERE STRFTIME('%Y-%m', day) = '2026-03'
march_by_pattern: SELECT MEASURE(takings) AS sales FROM tills WHERE day LIKE '2026-03-%'
march_by_parts: SELECT MEASURE(takings) AS sales FROM tills WHERE STRFTIME('%Y', day) = '2026' AND STRFTIME('%m', day) = '03'
march_by_digits: SELECT MEASURE(takings) AS sales FROM tills WHERE REPLACE(day, '-', '') BETWEEN '20260301' AND '20260331'
march_and_on: SELECT MEASURE(takings) AS sales FROM tills WHERE day >= '2026-03-01' AND day < DATE('2026-03-01', '+1 month')
january_to_march: SELECT MEASURE(takings) AS sales FROM tills WHERE day >= '2026-01-01' AND day < '2026-04-01'
since_march: SELECT MEASURE(takings) AS sales FROM tills WHERE day >= '2026-03-01'
april_only: SELECT MEASURE(takings) AS sales FROM tills WHERE day BETWEEN '2026-04-01' AND '2026-04-30'
after_2025: SELECT MEASURE(takings) AS sales FROM tills WHERE CAST(STRFTIME('%Y', day) AS INTEGER) > 2025
computed: SELECT MEASURE(takings) AS sales FROM tills WHERE day >= DATE('now', '-100 years')
refund_counts: SELECT channel, COUNT(*) AS refunds FROM tills WHERE refunded > 5000 GROUP BY channel
march_truncated: SELECT MEASURE(takings) AS sales FROM tills WHERE DATE(day, 'start of month') = '2026-03-01'
paid: SELECT city, SUM(amount) AS total_paid, COUNT(*) AS payments FROM tills GROUP BY city
sql_growth: >-
  SELECT carrier, SUM(parcels * (quarter = '2026-Q2')) AS parcels, SUM(parcels * (quarter = '2026-Q1')) AS prev_parcels,
  ROUND(100.0 * SUM(parcels * (quarter = '2026-Q2')) / SUM(parcels * (quarter = '2026-Q1')) - 100, 1) AS growth_pct
  FROM shipments GROUP BY carrier
sql_running: >-
  SELECT DATE(day, 'start of month') AS month, SUM(amount) AS amount, SUM(SUM(amount)) OVER (ORDER BY MIN(day)) AS cumulative_amount
  FROM tills WHERE day >= '2026-03-01' GROUP BY 1
sql_slices: >-
  SELECT city, SUM(amount * (channel = 'delivery')) AS delivery_sales, SUM(amount * (channel = 'dine_in')) AS 堂食_sales
  FROM tills GROUP BY city
last_month: SELECT SUM(orders) AS last_month_orders FROM tills WHERE day >= '2026-05-01' AND day < '2026-06-01'
dear_by_size: SELECT size, SUM(cups) AS cups FROM drinks WHERE price > 30 GROUP BY size
documents: SELECT COUNT(*) AS 文件数量 FROM reviews
visits: SELECT city, COUNT(*) AS visit_count, SUM(amount) AS total_till_amount FROM tills GROUP BY city ORDER BY 3 DESC
size_prices: SELECT size, price FROM drinks WHERE size IS NOT NULL ORDER BY id
dear_sizes: SELECT DISTINCT size FROM drinks WHERE price > 37
large_sizes: SELECT size AS 杯型 FROM drinks GROUP BY size HAVING COUNT(*) >= 2
only_nulls: SELECT size FROM drinks WHERE id = 105
this_month: SELECT COUNT(*) + (SELECT orders - 10 FROM tills WHERE id = 25) AS orders FROM tills WHERE day >= '2026-06-01'
yesterday: SELECT COUNT(*) + (SELECT orders - 10 FROM tills WHERE id = 25) AS orders FROM tills WHERE day = '2026-06-14'
last_week: SELECT COUNT(*) + (SELECT orders - 10 FROM tills WHERE id = 25) AS orders FROM tills WHERE day >= '2026-06-08' AND day < '2026-06-15'
last_year: {metrics: [takings], period: {start: 2025-01-01, end: 2025-12-31}}
typed: SELECT 123456 AS total
