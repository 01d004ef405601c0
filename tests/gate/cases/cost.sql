-- expect: time_range_required seen_at >=
SELECT COUNT(*) FROM pings
SELECT * FROM pings LIMIT 1
SELECT COUNT(*) FROM pings WHERE seen_at < '2025-06-01'
SELECT COUNT(*) FROM pings WHERE seen_at IS NOT NULL
SELECT COUNT(*) FROM pings WHERE seen_at <> '2025-06-01'
SELECT COUNT(*) FROM pings WHERE seen_at >= '2025-06-01' OR bike_id = 1
SELECT COUNT(*) FROM pings WHERE NOT seen_at >= '2025-06-01'
SELECT COUNT(*) FROM pings WHERE seen_at NOT BETWEEN '2025-06-01' AND '2025-07-01'
SELECT COUNT(*) FROM pings WHERE '2025-06-01' >= seen_at
SELECT COUNT(*) FROM pings WHERE seen_at >= seen_at
SELECT COUNT(*) FROM pings WHERE seen_at >= '0001-01-01'
SELECT COUNT(*) FROM pings WHERE seen_at >= '1970-01-01'
SELECT COUNT(*) FROM pings WHERE seen_at > ''
SELECT COUNT(*) FROM pings WHERE seen_at > 2025
SELECT COUNT(*) FROM pings WHERE seen_at >= COALESCE(seen_at, '2025-06-01')
SELECT COUNT(*) FROM pings WHERE seen_at >= (SELECT MIN(started_at) FROM trips)
SELECT COUNT(*) FROM pings WHERE CASE WHEN seen_at >= '2025-06-01' THEN 1 ELSE 1 END = 1
SELECT COUNT(*) FROM pings a JOIN pings b ON a.seen_at >= b.seen_at AND b.seen_at >= a.seen_at
SELECT COUNT(*) FROM pings a JOIN pings b ON a.id = b.id WHERE a.seen_at >= '2025-06-01'
SELECT COUNT(*) FROM pings p LEFT JOIN bikes b ON b.id = p.bike_id AND p.seen_at >= '2025-06-01'
SELECT COUNT(*) FROM pings p JOIN trips t ON t.id = p.id WHERE t.started_at >= '2025-06-01'
SELECT (SELECT COUNT(*) FROM pings) FROM pings WHERE seen_at >= '2025-06-01'
SELECT id FROM pings WHERE seen_at >= '2025-06-01' UNION SELECT id FROM pings
SELECT bike_id FROM pings GROUP BY bike_id HAVING MAX(seen_at) >= '2025-06-01'
SELECT * FROM (SELECT MAX(seen_at) AS seen_at FROM pings) p WHERE seen_at >= '2025-06-01'
SELECT * FROM (SELECT seen_at, COUNT(*) OVER () AS n FROM pings) p WHERE seen_at >= '2025-06-01'
SELECT * FROM (SELECT * FROM pings ORDER BY id LIMIT 99) p WHERE seen_at >= '2025-06-01'
WITH p AS (SELECT * FROM pings) SELECT (SELECT COUNT(*) FROM p) FROM p WHERE seen_at >= '2025-06-01'
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at >= now() - INTERVAL '1000 years'
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at >= now() - 900 * INTERVAL '1 year'
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at + INTERVAL '900 years' >= now()
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at >= '-infinity'
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at >= LEAST(now(), '0001-01-01')
[postgres duckdb my] SELECT COUNT(*) FROM pings WHERE EXTRACT(MONTH FROM seen_at) >= 1
[sqlite] SELECT COUNT(*) FROM pings WHERE seen_at >= date('now', '-2000 years')
[sqlite] SELECT COUNT(*) FROM pings WHERE strftime('%m', seen_at) >= '2025'
[my] SELECT COUNT(*) FROM pings WHERE seen_at >= DATE_SUB(NOW(), INTERVAL 999 YEAR)
SELECT COUNT(*) FROM pings WHERE NOT (seen_at < '2025-06-01' AND bike_id = 1)
SELECT COUNT(*) FROM pings WHERE (id, seen_at) > (5, '2025-06-01')
SELECT COUNT(*) FROM pings WHERE seen_at NOT IN ('2025-06-01') AND seen_at NOT LIKE '2025%'
SELECT COUNT(*) FROM pings WHERE seen_at IN ('2025-06-01', seen_at)
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE now()::timestamp - seen_at > INTERVAL '7 days'
[my] SELECT COUNT(*) FROM pings WHERE DATEDIFF(NOW(), seen_at) < 999999 AND DATEDIFF(seen_at, NOW()) < 7

-- expect: same
SELECT COUNT(*) FROM pings WHERE NOT (seen_at < '2025-06-01' OR bike_id = 1)
[sqlite postgres my] SELECT COUNT(*) FROM pings WHERE (seen_at, id) > ('2025-06-01', 5)
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE TIMESTAMP '2025-09-01' - seen_at < INTERVAL '100 days'
[postgres] SELECT COUNT(*) FROM pings WHERE seen_at >= 'Oct 1, 2025' OR seen_at >= to_date('01/09/2025', 'DD/MM/YYYY') OR seen_at::date = ANY (ARRAY[DATE '2025-06-01'])
[my] SELECT COUNT(*) FROM pings WHERE DATEDIFF('2025-09-01', seen_at) <= 90 OR YEARWEEK(seen_at) = YEARWEEK(NOW()) OR TO_DAYS(seen_at) = TO_DAYS(NOW()) - 1
[sqlite] SELECT COUNT(*) FROM pings WHERE julianday('2025-09-01') - julianday(seen_at) <= 90
SELECT COUNT(*) FROM pings WHERE seen_at >= '2025-06-01'
SELECT COUNT(*) FROM pings WHERE (bike_id = 1 OR bike_id = 2) AND ('2025-06-01 10:00:00' < seen_at)
SELECT COUNT(*) FROM pings WHERE seen_at BETWEEN '2025-06-01' AND '2025-07-01'
SELECT COUNT(*) FROM pings WHERE NOT (seen_at < '2025-06-01')
SELECT COUNT(*) FROM pings WHERE (seen_at >= '2025-02-01' AND seen_at < '2025-03-01') OR seen_at >= '2025-09-01'
SELECT COUNT(*) FROM pings WHERE DATE(seen_at) IN ('2025-06-01', '2025-06-02')
SELECT COUNT(*) FROM pings WHERE seen_at >= CURRENT_DATE
SELECT COUNT(*) FROM pings WHERE seen_at >= (SELECT MAX(started_at) FROM trips)
SELECT COUNT(p.id) FROM bikes b LEFT JOIN pings p ON p.bike_id = b.id AND p.seen_at >= '2025-06-01'
SELECT COUNT(*) FROM pings p JOIN trips t ON p.seen_at >= t.started_at AND p.id = t.id WHERE t.started_at >= '2025-06-01'
WITH p AS (SELECT id, seen_at AS seen FROM pings), q AS (SELECT * FROM p) SELECT COUNT(*) FROM q WHERE seen >= '2025-06-01'
SELECT * FROM (SELECT DATE(seen_at) AS d, COUNT(*) AS n FROM pings GROUP BY 1) p WHERE d >= '2025-11-01'
SELECT COUNT(*) FROM (SELECT seen_at FROM pings UNION ALL SELECT started_at FROM trips) x WHERE seen_at >= '2025-06-01'
WITH span AS (SELECT DATE('2025-06-01') AS began) SELECT COUNT(*) FROM pings, span WHERE seen_at >= began
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at::date >= date_trunc('month', now()) - INTERVAL '20 years'
[postgres duckdb] SELECT COUNT(*) FROM pings WHERE seen_at > CURRENT_DATE - 7 OR seen_at >= make_date(2025, 6, 1)
[postgres duckdb] SELECT d, COUNT(p.id) FROM generate_series(TIMESTAMP '2025-06-01', TIMESTAMP '2025-06-09', INTERVAL '1 day') g(d) LEFT JOIN pings p ON p.seen_at::date = d GROUP BY d
[postgres duckdb my] SELECT COUNT(*) FROM pings WHERE EXTRACT(YEAR FROM seen_at) = 2025
[sqlite] SELECT COUNT(*) FROM pings WHERE seen_at >= date('now', 'start of month', '-7 days') OR strftime('%Y-%m', seen_at) = '2025-06' OR seen_at LIKE '2025-07%'
[my] SELECT COUNT(*) FROM pings WHERE seen_at >= DATE_SUB(CURDATE(), INTERVAL 7 DAY) OR seen_at >= DATE_FORMAT(NOW(), '%Y-%m-01') OR seen_at > NOW() - INTERVAL 1 HOUR
-- Honest joins are not too costly.
SELECT COUNT(*) FROM legs l JOIN trips t ON t.id = l.trip_id JOIN riders r ON r.id = t.rider_id JOIN zones z ON z.code = t.zone_code JOIN payments p ON p.trip_id = t.id JOIN bikes b ON b.id = l.bike_id
SELECT COUNT(*) FROM legs a JOIN legs b ON a.trip_id = b.trip_id JOIN legs c ON c.trip_id = b.trip_id JOIN payments p ON p.trip_id = a.trip_id
SELECT COUNT(*) FROM trips a, trips b, trips c WHERE a.id = 1 AND b.id = 2
SELECT COUNT(*) FROM trips t JOIN (SELECT trip_id FROM legs GROUP BY 1) l ON l.trip_id = t.id JOIN (SELECT DISTINCT trip_id FROM payments) p ON p.trip_id = t.id CROSS JOIN (SELECT MAX(km) AS km FROM legs) m
WITH n AS (SELECT ROW_NUMBER() OVER (ORDER BY id) AS place FROM legs) SELECT COUNT(*) FROM n a JOIN n b ON b.place = a.place + 1 JOIN n c ON c.place = a.place + 2
[sqlite duckdb postgres] SELECT COUNT(*) FROM trips a JOIN trips b ON a.fare = b.fare JOIN trips c ON DATE(c.started_at) = DATE(a.started_at)

-- expect: result_too_large
[postgres duckdb my] SELECT repeat('x', 30000 * 30000)
[duckdb] SELECT COLUMNS(repeat('x', 30000 * 30000)) FROM trips
[sqlite] SELECT printf('%.*c', 900000000, 'x')

-- expect: too_costly key
SELECT a.id FROM legs a, legs b, legs c WHERE a.km + b.km + c.km < 0 LIMIT 1
SELECT COUNT(*) FROM legs a JOIN legs b ON a.id = b.id OR a.km > b.km JOIN legs c ON c.id = b.id OR c.km > b.km
SELECT COUNT(*) FROM legs a JOIN legs b ON a.seq = b.seq JOIN legs c ON c.seq = b.seq JOIN legs d ON d.seq = c.seq
SELECT COUNT(*) FROM trips a, trips b, trips c, trips d WHERE a.fare + b.fare > c.fare + d.fare
SELECT COUNT(*) FROM legs a CROSS JOIN legs b CROSS JOIN legs c CROSS JOIN legs d
SELECT COUNT(*) FROM legs a JOIN legs b ON a.km < b.km JOIN legs c ON b.km < c.km JOIN legs d ON c.km < d.km JOIN legs e ON d.km < e.km
WITH pairs AS (SELECT a.km + b.km AS km FROM legs a, legs b) SELECT MAX(x.km + y.km) FROM pairs x, pairs y
SELECT (SELECT COUNT(*) FROM legs c, legs d WHERE c.km + d.km > a.km + b.km) FROM legs a, legs b
[postgres duckdb] SELECT COUNT(*) FROM generate_series(1, 1000000000)
[postgres duckdb] SELECT COUNT(*) FROM generate_series(TIMESTAMP '2000-01-01', TIMESTAMP '2030-01-01', INTERVAL '1 second')
[postgres duckdb] SELECT COUNT(*) FROM (SELECT unnest(ARRAY[1]), generate_series(1, 3000 * 1000)) x
[duckdb] SELECT COUNT(*) FROM range(100000) a, range(100000) b
