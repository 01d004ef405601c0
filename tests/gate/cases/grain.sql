-- A subquery's value belongs to the key that it is looked up by.
-- expect: fanout one for each such value
SELECT SUM((SELECT t.fare FROM trips t WHERE t.id = l.trip_id)) FROM legs l
SELECT seq > 0, AVG((SELECT t.fare FROM trips t WHERE t.id = l.trip_id)) FROM legs l GROUP BY 1
SELECT SUM(l.km + COALESCE((SELECT SUM(paid) FROM payments p WHERE p.trip_id = l.trip_id), 0)) FROM legs l
SELECT SUM((SELECT COUNT(*) FROM payments p WHERE p.trip_id = l.trip_id)) FROM legs l
SELECT SUM((SELECT SUM(fare) FROM trips)) FROM zones
WITH x AS (SELECT l.*, (SELECT fare FROM trips WHERE id = l.trip_id) AS f FROM legs l) SELECT SUM(f) FROM x WHERE km > 1
SELECT SUM(s) FROM (SELECT seq, SUM((SELECT fare FROM trips WHERE id = l.trip_id)) AS s FROM legs l GROUP BY seq) x
[postgres duckdb mysql] SELECT SUM(t.fare) FROM legs l, LATERAL (SELECT fare FROM trips WHERE id = l.trip_id) t
SELECT SUM((SELECT t.fare FROM trips t WHERE t.id IN (l.trip_id))) FROM legs l
SELECT SUM((SELECT MAX(t.fare) FROM trips t WHERE l.trip_id IN (t.id, -1))) FROM legs l
[postgres duckdb sqlite] SELECT SUM((SELECT t.fare FROM trips t WHERE t.id IS NOT DISTINCT FROM l.trip_id)) FROM legs l
[sqlite] SELECT SUM((SELECT t.fare FROM trips t WHERE t.id IS l.trip_id)) FROM legs l
-- A window's value belongs to its partition.
SELECT SUM(t) FROM (SELECT SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT AVG(t) FROM (SELECT SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT trip_id, SUM(t) FROM (SELECT trip_id, ROUND(SUM(km) OVER w) AS t FROM legs WINDOW w AS (PARTITION BY trip_id)) x GROUP BY 1
SELECT SUM(n) FROM (SELECT COUNT(*) OVER () AS n FROM legs) x
SELECT SUM(t) FROM (SELECT MAX(km) OVER (PARTITION BY trip_id) AS t, km FROM legs) x WHERE km > 1
SELECT SUM(t) FROM (SELECT FIRST_VALUE(km) OVER (PARTITION BY trip_id ORDER BY seq) AS t FROM legs) x
SELECT SUM(t) FROM (SELECT SUM(km) OVER (PARTITION BY trip_id ORDER BY seq) AS t FROM legs) x
SELECT SUM(t) FROM (SELECT kind, zone_code, SUM(SUM(fare)) OVER (PARTITION BY kind) AS t FROM trips GROUP BY 1, 2) x
WITH a AS (SELECT id, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs), b AS (SELECT * FROM a) SELECT SUM(t) FROM b
SELECT SUM(t) FROM (SELECT DISTINCT trip_id, seq, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
-- Neither a function nor a product hides the copies.
SELECT SUM(ABS((SELECT t.fare FROM trips t WHERE t.id = l.trip_id))) FROM legs l
SELECT SUM(t) FROM (SELECT NULLIF(SUM(km - seq) OVER (PARTITION BY trip_id), 0) AS t FROM legs) x
SELECT SUM(t * seq) FROM (SELECT seq, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT SUM(v) FROM (SELECT 2 * SUM(km) OVER (PARTITION BY trip_id) / bike_id AS v FROM legs) x
SELECT SUM(x.t * b.price) FROM (SELECT bike_id, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x JOIN bikes b ON b.id = x.bike_id
SELECT SUM(t * fare) FROM (SELECT r.fare, MAX(l.km) OVER (PARTITION BY l.trip_id) AS t FROM legs l JOIN trips r ON r.id = l.trip_id) x
SELECT SUM((SELECT SUM(paid) FROM payments p WHERE p.trip_id = l.trip_id) * t.fare) FROM legs l JOIN trips t ON t.id = l.trip_id
SELECT SUM((SELECT fare FROM trips WHERE id = l.trip_id) * (SELECT MAX(rate) FROM tariffs)) FROM legs l
SELECT SUM(f * r) FROM (SELECT (SELECT fare FROM trips WHERE id = l.trip_id) AS f, (SELECT MAX(paid) FROM payments p WHERE p.trip_id = l.trip_id) AS r FROM legs l) x
-- MIN and MAX of one row's value keep that row's grain.
-- expect: fanout Aggregate legs
SELECT SUM(a) FROM (SELECT l.id, MAX(t.fare) AS a FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY l.id) x
SELECT AVG(a) FROM (SELECT l.id, MIN(t.fare) AS a FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY l.id) x
SELECT SUM(a) FROM (SELECT l.trip_id, l.bike_id, COALESCE(AVG(t.fare), 0) AS a FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY 1, 2) x
SELECT SUM(a) FROM (SELECT l.id, SUM(DISTINCT t.fare) AS a FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY l.id) x
WITH j AS (SELECT l.id, t.fare FROM trips t JOIN legs l ON l.trip_id = t.id) SELECT SUM(a) FROM (SELECT MAX(fare) AS a FROM j GROUP BY id) x
WITH j AS (SELECT l.id, t.fare FROM trips t JOIN legs l ON l.trip_id = t.id) SELECT SUM(fare) FROM (SELECT DISTINCT id, fare FROM j) x
SELECT SUM(a) FROM (SELECT l.id, ABS(MAX(t.fare)) AS a FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY l.id) x
SELECT SUM(MAX(t.fare)) OVER () FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY l.id
SELECT SUM(a) FROM (SELECT MAX(t.fare) OVER (PARTITION BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
SELECT AVG(a) FROM (SELECT FIRST_VALUE(t.fare) OVER (PARTITION BY t.id, l.seq ORDER BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
SELECT SUM(a) FROM (SELECT SUM(t.fare) OVER (PARTITION BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
WITH j AS (SELECT l.id, t.fare FROM trips t JOIN legs l ON l.trip_id = t.id) SELECT SUM(a) FROM (SELECT MIN(fare) OVER (PARTITION BY id) AS a FROM j) x
SELECT SUM(a) FROM (SELECT DISTINCT l.id, MAX(t.fare) OVER (PARTITION BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
-- UNION keeps the repeats that differ in another column.
SELECT SUM(fare) FROM (SELECT l.id, t.fare FROM trips t JOIN legs l ON l.trip_id = t.id UNION SELECT 0, 0) x
SELECT SUM(v) FROM (SELECT price AS v FROM bikes UNION SELECT 1 UNION ALL SELECT t.fare FROM trips t JOIN legs l ON l.trip_id = t.id) x
-- DISTINCT removes equal values, and not repeated rows.
-- expect: fanout Remove the repeats by key
SELECT SUM(DISTINCT p.paid) FROM payments p JOIN legs l ON l.trip_id = p.trip_id
SELECT AVG(DISTINCT p.paid) FROM payments p JOIN legs l ON l.trip_id = p.trip_id
WITH j AS (SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id) SELECT SUM(DISTINCT paid) FROM j
SELECT SUM(paid) FROM (SELECT DISTINCT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id) x
SELECT SUM(paid) FROM (SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id GROUP BY p.paid) x
SELECT SUM(DISTINCT t) FROM (SELECT SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT SUM(t) FROM (SELECT DISTINCT SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT SUM(DISTINCT (SELECT SUM(paid) FROM payments p WHERE p.trip_id = l.trip_id)) FROM legs l
SELECT SUM(paid) FROM (SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id UNION SELECT 0) x
SELECT SUM(paid) FROM (SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id WHERE l.km > 4 UNION SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id WHERE l.km <= 4) x
SELECT SUM(paid) FROM (SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id WHERE l.seq = 1 UNION SELECT p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id WHERE l.seq = 2) x

-- expect: same
SELECT SUM((SELECT SUM(km) FROM legs l WHERE l.trip_id IN (t.id))) FROM trips t
SELECT SUM((SELECT COUNT(*) FROM bikes b WHERE b.id NOT IN (l.bike_id))) FROM legs l
SELECT SUM(a) FROM (SELECT MAX(l.km) OVER (PARTITION BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
SELECT SUM(a) FROM (SELECT l.seq, MAX(t.fare) OVER (PARTITION BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x WHERE seq = 1
SELECT SUM(a) FROM (SELECT DISTINCT t.id, MAX(t.fare) OVER (PARTITION BY l.id) AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
SELECT SUM(a) FROM (SELECT CASE WHEN ROW_NUMBER() OVER (PARTITION BY t.id ORDER BY l.id) = 1 THEN MAX(t.fare) OVER (PARTITION BY l.trip_id) END AS a FROM trips t JOIN legs l ON l.trip_id = t.id) x
SELECT SUM(paid) FROM (SELECT p.id, p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id WHERE l.km > 4 UNION SELECT p.id, p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id WHERE l.seq = 1) x
SELECT SUM(price) FROM (SELECT b.price FROM bikes b JOIN legs l ON l.bike_id = b.id UNION SELECT price FROM bikes) x
SELECT SUM(paid) FROM (SELECT paid FROM payments WHERE id < 50 UNION SELECT paid FROM payments WHERE id > 90) x
SELECT SUM((SELECT SUM(km) FROM legs l WHERE l.trip_id = t.id)), AVG((SELECT COUNT(*) FROM legs l WHERE l.trip_id = t.id)) FROM trips t
SELECT SUM(l.km * (SELECT price FROM bikes b WHERE b.id = l.bike_id)) FROM legs l
SELECT SUM((SELECT b.price * l.km FROM bikes b WHERE b.id = l.bike_id)) FROM legs l
SELECT SUM((SELECT CASE WHEN t.kind = 'day' THEN 1 ELSE 0 END FROM trips t WHERE t.id = l.trip_id)) FROM legs l
SELECT SUM((SELECT COUNT(*) FROM bikes b WHERE b.id < l.km)) FROM legs l
SELECT SUM((SELECT t.fare FROM trips t WHERE t.id = l.trip_id)) FROM legs l WHERE l.seq = 1
SELECT trip_id, AVG((SELECT t.fare FROM trips t WHERE t.id = l.trip_id)) FROM legs l GROUP BY trip_id
SELECT ROUND(SUM(100 * fare / (SELECT SUM(fare) FROM trips))) FROM trips
SELECT SUM(km - (SELECT MIN(km) FROM legs m WHERE m.trip_id = l.trip_id)) FROM legs l
SELECT SUM(f) FROM (SELECT trip_id, (SELECT fare FROM trips WHERE id = l.trip_id) AS f FROM legs l GROUP BY trip_id) x
SELECT SUM(t) FROM (SELECT DISTINCT trip_id, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT SUM(t) FROM (SELECT SUM(km) OVER (PARTITION BY trip_id) AS t, ROW_NUMBER() OVER (PARTITION BY trip_id ORDER BY id) AS n FROM legs) x WHERE n = 1
SELECT SUM(CASE WHEN seq < 2 THEN t ELSE 0 END) FROM (SELECT trip_id, seq, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x
SELECT SUM(t) FROM (SELECT CASE WHEN ROW_NUMBER() OVER (PARTITION BY trip_id ORDER BY id) = 1 THEN SUM(km) OVER (PARTITION BY trip_id) ELSE 0 END AS t FROM legs) x
SELECT SUM(t) FROM (SELECT trip_id, seq, MAX(seq) OVER (PARTITION BY trip_id) AS top, SUM(km) OVER (PARTITION BY trip_id ORDER BY seq) AS t FROM legs) x WHERE seq = top
SELECT SUM(t) FROM (SELECT trip_id, MAX(t) AS t FROM (SELECT trip_id, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x GROUP BY trip_id) y
SELECT SUM(t) FROM (SELECT DISTINCT trip_id, t FROM (SELECT trip_id, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x) y
SELECT trip_id, ROUND(AVG(t)), MAX(t) FROM (SELECT trip_id, SUM(km) OVER (PARTITION BY trip_id) AS t FROM legs) x GROUP BY trip_id
SELECT ROUND(SUM(1.0 * km / t)), ROUND(SUM(km - mean)) + 0 FROM (SELECT km, SUM(km) OVER (PARTITION BY trip_id) AS t, AVG(km) OVER (PARTITION BY trip_id) AS mean FROM legs) x
SELECT ROUND(AVG(t)), SUM(d) FROM (SELECT SUM(km) OVER (ORDER BY id) AS t, km - LAG(km) OVER (ORDER BY id) AS d FROM legs) x
SELECT ROUND(SUM(share)) FROM (SELECT 100.0 * COUNT(*) / SUM(COUNT(*)) OVER () AS share FROM trips GROUP BY kind) x
SELECT SUM(a) FROM (SELECT t.id, MAX(t.fare) AS a FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY t.id) x
SELECT SUM(a) FROM (SELECT l.trip_id, MAX(b.price) AS a FROM legs l JOIN bikes b ON b.id = l.bike_id GROUP BY l.trip_id) x
WITH j AS (SELECT l.trip_id, t.fare FROM trips t JOIN legs l ON l.trip_id = t.id) SELECT SUM(a) FROM (SELECT MAX(fare) AS a FROM j GROUP BY trip_id) x
WITH j AS (SELECT l.trip_id, t.fare FROM trips t JOIN legs l ON l.trip_id = t.id) SELECT SUM(fare) FROM (SELECT DISTINCT trip_id, fare FROM j) x
SELECT ROUND(SUM(1.0 * t * km / whole)) FROM (SELECT km, SUM(seq) OVER (PARTITION BY trip_id) AS t, SUM(km) OVER (PARTITION BY trip_id) AS whole FROM legs) x
SELECT ROUND(SUM(t * part)) FROM (SELECT SUM(seq) OVER (PARTITION BY trip_id) AS t, 1.0 * km / SUM(km) OVER (PARTITION BY trip_id) AS part FROM legs) x
SELECT SUM(t * is_first) FROM (SELECT trip_id, SUM(km) OVER (PARTITION BY trip_id) AS t, CASE WHEN ROW_NUMBER() OVER (PARTITION BY trip_id ORDER BY id) = 1 THEN 1 ELSE 0 END AS is_first FROM legs) x
SELECT SUM(t * fare) FROM (SELECT DISTINCT r.id, r.fare, SUM(l.km) OVER (PARTITION BY r.id) AS t FROM legs l JOIN trips r ON r.id = l.trip_id) x
SELECT SUM(km * top) FROM (SELECT km, MAX(seq) OVER (PARTITION BY trip_id) AS top FROM legs) x
SELECT SUM(t.fare * (SELECT SUM(km) FROM legs l WHERE l.trip_id = t.id)) FROM trips t
SELECT SUM(ABS(l.km - t.fare)) FROM legs l JOIN trips t ON t.id = l.trip_id
SELECT SUM(DISTINCT paid) FROM payments
SELECT SUM(DISTINCT b.price) FROM bikes b JOIN legs l ON l.bike_id = b.id
SELECT p.id, SUM(DISTINCT p.paid) FROM payments p JOIN legs l ON l.trip_id = p.trip_id GROUP BY p.id
SELECT SUM(paid) FROM (SELECT DISTINCT p.id, p.paid FROM payments p JOIN legs l ON l.trip_id = p.trip_id) x
SELECT t.id, SUM(MAX(t.fare)) OVER () FROM trips t JOIN legs l ON l.trip_id = t.id GROUP BY t.id
