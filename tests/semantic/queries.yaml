# Each metric query, with independent SQL for its rows, in order, or the code that it is refused with.
# `noted` lists the flags of the metadata that are set. Today is 2024-04-10.
- ask: {metrics: [takings, receipts]}
  sql: SELECT SUM(total), COUNT(*) FROM sales WHERE state = 'done'
- ask: {metrics: [TAKINGS], group_by: [Sales.Till]}
  sql: SELECT till, SUM(total) FROM sales WHERE state = 'done' GROUP BY 1 ORDER BY 2 DESC
- ask: {metrics: [typical, largest], period: {end: 2023-01-31}}
  sql: SELECT AVG(total), MAX(total) FROM sales WHERE sold_at < '2023-02-01'
- ask: {metrics: [takings, receipts, net, return_rate], period: {start: 2023-08-01, end: 2023-08-31}}
  sql: SELECT NULL, 0, NULL, NULL
- ask: {metrics: [receipts], period: {start: 2024-04-01, end: 2024-04-30}}
  sql: SELECT COUNT(*) FROM sales WHERE state = 'done' AND sold_at >= '2024-04-01'
  noted: [unfinished]
- ask: {metrics: [footfall], grain: year, period: {start: 2023-01-01, end: 2023-12-31}}
  sql: SELECT '2023', COUNT(*) FROM visits WHERE seen_on LIKE '2023%'

# Empty periods: the first sale is in December 2022
- ask: {metrics: [receipts], grain: month, period: {start: 2022-10-01, end: 2022-12-31}}
  sql: >-
    VALUES ('2022-10', 0), ('2022-11', 0), ('2022-12', (SELECT COUNT(*) FROM sales WHERE state = 'done' AND sold_at < '2023-01-01'))
- ask: {metrics: [receipts], grain: month, period: {start: 2022-09-01, end: 2022-12-31}, running_total: true}
  sql: SELECT '2022-12', COUNT(*), COUNT(*) FROM sales WHERE state = 'done' AND sold_at < '2023-01-01'
  noted: [empty_ends]
- ask: {metrics: [receipts], grain: quarter, period: {start: 2022-01-01, end: 2022-12-31}, order: {metric: receipts, descending: false}, limit: 1}
  sql: SELECT '2022-Q4', COUNT(*) FROM sales WHERE state = 'done' AND sold_at < '2023-01-01'
  noted: [empty_ends]
- ask: {metrics: [receipts], grain: quarter, period: {start: 2022-01-01, end: 2022-12-31}, having: [{metric: receipts, op: "<", value: 1}]}
  sql: VALUES ('2022-Q1', 0), ('2022-Q2', 0), ('2022-Q3', 0)

# Groups
- ask: {metrics: [receipts], group_by: [members], filters: [{column: members.name, values: [Ann]}]}
  sql: SELECT 'Ann', member_id, COUNT(*) FROM sales WHERE state = 'done' AND member_id < 3 GROUP BY 2 ORDER BY 3 DESC, 2
- ask: {metrics: [receipts], group_by: [towns]}
  sql: >-
    SELECT t.name, COUNT(*) FROM sales s LEFT JOIN members m ON m.id = s.member_id LEFT JOIN towns t ON t.code = m.town_code
    WHERE state = 'done' GROUP BY 1 ORDER BY 2 DESC, 1
- ask: {metrics: [takings, copies, joiners], filters: [{column: members.id, values: [3]}]}
  sql: >-
    SELECT (SELECT SUM(total) FROM sales WHERE state = 'done' AND member_id = 3),
    (SELECT SUM(copies) FROM sale_lines l JOIN sales s ON s.id = l.sale_id WHERE state = 'done' AND member_id = 3), 1

# Filters
- ask: {metrics: [joiners], filters: [{column: towns.name, values: [山区]}]}
  sql: SELECT COUNT(*) FROM members WHERE town_code IN ('A', 'S')
- ask: {metrics: [receipts], filters: [{column: sales.till, op: not_in, values: [Online]}]}
  sql: SELECT COUNT(*) FROM sales WHERE state = 'done' AND till IS NOT 'web'
- ask: {metrics: [receipts], filters: [{column: sales.sold_at, op: "<=", values: ["2023-03-05"]}]}
  sql: SELECT COUNT(*) FROM sales WHERE state = 'done' AND sold_at < '2023-03-06'
- ask: {metrics: [receipts], filters: [{column: sales.state, op: not_in, values: [void]}, {column: sales.id, op: "<", values: ["9"]}]}
  sql: SELECT COUNT(*) FROM sales WHERE state = 'done' AND id < 9
- ask: {metrics: [receipts], filters: [{column: sales.till, values: ["web' OR '1'='1", "\\' OR 1=1 -- "]}]}
  sql: SELECT 0
- ask: {metrics: [receipts], filters: [{column: towns.name, op: not_in, values: [Aue]}]}
  sql: SELECT COUNT(*) FROM sales s LEFT JOIN members m ON m.id = s.member_id WHERE state = 'done' AND town_code IS NOT 'A'
- ask: {metrics: [shoppers], group_by: [towns.name], filters: [{column: towns.name, values: [山区, Bonn]}], share: true}
  sql: >-
    SELECT IIF(town_code = 'B', 'Bonn', 'Hills'), COUNT(*), 1.0 * COUNT(*) / SUM(COUNT(*)) OVER () FROM members
    WHERE town_code IS NOT NULL AND id IN (SELECT member_id FROM sales WHERE state = 'done') GROUP BY 1 ORDER BY 2 DESC, 1
- ask: {metrics: [receipts], segments: [unranked]}
  sql: SELECT COUNT(*) FROM sales s JOIN members m ON m.id = s.member_id WHERE state = 'done' AND level IS NULL

# Rankings and thresholds
- ask: {metrics: [takings], group_by: [sales.till], limit: 2, share: true}
  sql: >-
    SELECT till, SUM(total), SUM(total) / (SELECT SUM(total) FROM sales WHERE state = 'done') FROM sales
    WHERE state = 'done' AND till IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 2
  noted: [null_group_left_out]
- ask: {metrics: [titles], group_by: [books.genre], limit: 1}
  sql: SELECT 'crime', 3
  noted: [tied_at_limit]
- ask: {metrics: [titles], group_by: [books.genre], order: {metric: titles, place: 2}}
  sql: SELECT 'poems', 3
  noted: [tied_at_limit]
- ask: {metrics: [copies], group_by: [books.title], order: {metric: copies, place: 3}}
  sql: >-
    SELECT title, SUM(copies) FROM sale_lines JOIN books ON books.id = book_id JOIN sales ON sales.id = sale_id
    WHERE state = 'done' GROUP BY 1 ORDER BY 2 DESC LIMIT 1 OFFSET 2
- ask: {metrics: [titles], group_by: [books.genre], limit: 2}
  sql: VALUES ('crime', 3), ('poems', 3)
- ask: {metrics: [joiners], group_by: [towns], order: {metric: joiners, descending: false}, limit: 1, filters: [{column: towns.code, values: [A, Z]}]}
  sql: SELECT 'Zeitz', 0
- ask: {metrics: [copies], group_by: [books], order: {metric: copies, descending: false}, limit: 1}
  sql: >-
    SELECT 'Book ' || book_id, book_id, SUM(copies) FROM sale_lines l JOIN sales s ON s.id = l.sale_id
    WHERE state = 'done' GROUP BY 2 ORDER BY 3 LIMIT 1
  noted: [empty_ranked_last]
- ask: {metrics: [copies], group_by: [books], having: [{metric: copies, op: "<", value: 5}]}
  sql: SELECT 'Book 6', 6, NULL
- ask: {metrics: [receipts], grain: month, period: {start: 2023-01-01, end: 2023-12-31}, having: [{metric: receipts, op: "=", value: 0}]}
  sql: SELECT '2023-08', 0
- ask: {metrics: [receipts], group_by: [sales.till], having: [{metric: takings, op: ">", value: 1000}]}
  sql: SELECT till, COUNT(*), SUM(total) FROM sales WHERE state = 'done' AND till IS NOT NULL GROUP BY 1 HAVING SUM(total) > 1000 ORDER BY 2 DESC, 1
- ask: {metrics: [takings], grain: day, limit: 3, period: {start: 2023-01-01, end: 2023-12-31}}
  sql: SELECT DATE(sold_at), SUM(total) FROM sales WHERE state = 'done' AND sold_at LIKE '2023%' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
- ask: {metrics: [takings], grain: year, group_by: [sales.till], limit: 1, period: {start: 2023-01-01, end: 2024-03-31}}
  sql: >-
    SELECT year, till, MAX(took) FROM (SELECT SUBSTR(sold_at, 1, 4) AS year, till, SUM(total) AS took FROM sales
    WHERE state = 'done' AND sold_at BETWEEN '2023-01-01' AND '2024-04-01' AND till IS NOT NULL GROUP BY 1, 2) GROUP BY 1
  noted: [null_group_left_out]
- ask: {metrics: [counter_sales], group_by: [sales.till], order: {metric: counter_sales, descending: false}}
  sql: SELECT till, COUNT(*) FROM sales WHERE till IN ('desk', 'fair') GROUP BY 1 ORDER BY 2, 1
- ask: {metrics: [footfall], group_by: [visits.member_id], period: {start: 2024-01-01, end: 2024-03-31}, compare: previous, order: {metric: footfall, descending: false}, having: [{metric: footfall, of: change, op: ">", value: 50}]}
  sql: SELECT 1 WHERE 0
- ask: {metrics: [copies], group_by: [books], limit: 99999999999999999999, filters: [{column: books.id, values: [6]}]}
  sql: SELECT 1 WHERE 0

# Refusals
- {ask: {metrics: [taking]}, refused: unknown_metric, says: Did you mean takings}
- {ask: {metrics: [takings], segments: [bigg]}, refused: unknown_segment, says: Did you mean big}
- {ask: {metrics: [takings], group_by: [till]}, refused: table_not_allowed, says: sales.till}
- {ask: {metrics: [takings], group_by: [members.pin]}, refused: unknown_column}
- {ask: {metrics: [takings], filters: [{column: members.phone, values: ["0151"]}]}, refused: masked_column}
- {ask: {metrics: [takings], group_by: [books]}, refused: cannot_cut, says: measured on sale_lines}
- {ask: {metrics: [basket], filters: [{column: books.genre, values: [crime]}]}, refused: cannot_cut, says: receipts}
- {ask: {metrics: [joiners], segments: [big]}, refused: cannot_cut}
- {ask: {metrics: [footfall], group_by: [books]}, refused: cannot_cut, says: no join leads}
- {ask: {metrics: [receipts], filters: [{column: sales.state, values: [void]}]}, refused: conflicting_filter, says: is done}
- {ask: {metrics: [receipts], filters: [{column: sales.state, values: [done, void]}]}, refused: conflicting_filter}
- {ask: {metrics: [receipts], filters: [{column: sales.state, op: not_in, values: [done]}]}, refused: conflicting_filter}
- {ask: {metrics: [return_rate], filters: [{column: sales.state, values: [done]}]}, refused: conflicting_filter}
- {ask: {metrics: [receipts], share_of: [{column: sales.state, values: [done]}]}, refused: conflicting_filter}
- {ask: {metrics: [receipts], group_by: [sales.state]}, refused: conflicting_filter}
- {ask: {metrics: [receipts], group_by: [towns.name], filters: [{column: towns.name, values: [Hills, Aue]}]}, refused: conflicting_filter}
- {ask: {metrics: [returned], segments: [finished]}, refused: conflicting_filter}
- {ask: {metrics: [takings], without_segments: [finished]}, refused: conflicting_filter}
- {ask: {metrics: [takings], segments: [big], filters: [{column: sales.total, op: "<", values: [60]}]}, refused: conflicting_filter}
- {ask: {metrics: [takings], filters: [{column: sales.total, op: ">", values: [lots]}]}, refused: invalid_filter}
- {ask: {metrics: [takings], filters: [{column: sales.total, op: ">", values: ["1e999999"]}]}, refused: invalid_filter}
- {ask: {metrics: [takings], filters: [{column: sales.sold_at, values: [monday]}]}, refused: invalid_filter}
- {ask: {metrics: [takings], filters: [{column: sales.till, values: []}]}, refused: invalid_filter}
- {ask: {metrics: [takings], filters: [{column: sales.till, values: [true]}]}, refused: invalid_filter}
- {ask: {metrics: [titles], grain: month}, refused: no_time_column}
- {ask: {metrics: [takings], period: {start: 2024-04-11}}, refused: future_period}
- {ask: {metrics: [takings], period: {start: 2024-02-01, end: 2024-01-01}}, refused: invalid_query}
- {ask: {metrics: [takings], period: {start: 1000-01-01, end: 2024-01-01}, compare: previous}, refused: invalid_query}
- {ask: {metrics: [takings], period: {start: 1500-01-01}, grain: day}, refused: too_many_periods}
- {ask: {metrics: [takings], compare: previous}, refused: period_required}
- {ask: {metrics: [takings], grain: month, compare: {start: 2023-01-01}}, refused: period_required}
- {ask: {metrics: [footfall]}, refused: time_range_required}
- {ask: {metrics: [footfall], grain: month}, refused: time_range_required}
- {ask: {metrics: [typical], group_by: [towns], share: true}, refused: not_additive}
- {ask: {metrics: [basket], grain: month, running_total: true}, refused: not_additive}
- {ask: {metrics: [last_sale], grain: month, compare: previous}, refused: invalid_query}
- {ask: {metrics: [takings], limit: 1}, refused: invalid_query}
- {ask: {metrics: [takings], group_by: [towns], order: {metric: takings, of: growth}}, refused: invalid_query, says: compare}
- {ask: {metrics: [takings], group_by: [towns], grain: year, order: {metric: takings, place: 2}}, refused: invalid_query}
