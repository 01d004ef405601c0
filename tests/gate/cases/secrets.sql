-- Counts, groups and NULL tests are of the true values.
-- expect: same
SELECT COUNT(phone), COUNT(pin) FROM riders
SELECT COUNT(DISTINCT phone), COUNT(DISTINCT pin) FROM riders
SELECT COUNT(DISTINCT phone) AS phone, COUNT(phone) FROM riders
SELECT city, COUNT(DISTINCT phone) FROM riders GROUP BY city
SELECT COUNT(DISTINCT CASE WHEN t.kind = 'day' THEN r.phone END) FROM trips t JOIN riders r ON r.id = t.rider_id
SELECT COUNT(DISTINCT p) FROM (SELECT phone AS p FROM riders WHERE id > 3) x
SELECT id FROM riders WHERE phone IS NULL OR pin IS NOT NULL
SELECT COUNT(*), MIN(id) FROM riders GROUP BY phone
SELECT COUNT(*) FROM riders WHERE city = 'Oslo' GROUP BY pin, phone HAVING COUNT(*) > 0
SELECT COUNT(*) FROM (SELECT DISTINCT phone FROM riders) x
SELECT COUNT(*) FROM (SELECT DISTINCT id, phone FROM riders) x
SELECT COUNT(*) FROM trips t LEFT JOIN riders r ON r.id = t.rider_id GROUP BY r.id, r.phone
SELECT COUNT(*) FROM bikes b, riders r GROUP BY b.id, r.phone
SELECT COUNT(DISTINCT phone) FROM (SELECT id, phone FROM riders GROUP BY id, phone) x
[my] SELECT COUNT(*) FROM riders GROUP BY phone, id WITH ROLLUP
SELECT COUNT(*) FROM (SELECT phone, COUNT(*) AS n FROM riders GROUP BY 1) x WHERE n > 1
SELECT COUNT(*) FROM (SELECT phone FROM riders WHERE id < 9 UNION SELECT phone FROM riders WHERE id > 30) x
SELECT COUNT(*) FROM (SELECT phone FROM riders WHERE id < 9 EXCEPT SELECT phone FROM riders WHERE id > 30) x
SELECT id, COUNT(*) OVER (PARTITION BY phone) FROM riders
SELECT id FROM riders r WHERE EXISTS (SELECT phone FROM riders WHERE id = r.id + 1)
[my] SELECT COUNT(DISTINCT phone, city) FROM riders
[postgres duckdb] SELECT COUNT(DISTINCT (phone, city)) FROM riders
[postgres duckdb] SELECT COUNT(*) FROM riders GROUP BY ROLLUP (pin, phone)
[duckdb] SELECT n FROM (SELECT phone, COUNT(*) AS n FROM riders GROUP BY ALL)

-- expect: shown
SELECT * FROM riders
SELECT phone FROM riders LIMIT 5
SELECT id FROM riders LIMIT 5
SELECT r.id FROM riders r LEFT JOIN zones z ON r.id = 1 AND z.code = 'N' LIMIT 5
SELECT id, phone AS contact, (pin) FROM riders WHERE phone IS NOT NULL
SELECT r.* FROM trips t JOIN riders r ON r.id = t.rider_id ORDER BY t.id
SELECT DISTINCT phone FROM riders LIMIT 6
SELECT phone, MIN(id) FROM riders GROUP BY phone
SELECT pin, MIN(id) FROM riders GROUP BY 1 LIMIT 2
SELECT phone, COUNT(*) FROM riders GROUP BY phone ORDER BY COUNT(*) DESC, phone LIMIT 5
SELECT id, phone FROM riders ORDER BY 2, 1 LIMIT 9
-- MariaDB and DuckDB fill an unordered window in an order that changes from run to run.
[sqlite postgres mysql] SELECT ROW_NUMBER() OVER (), low FROM (SELECT MIN(id) AS low FROM riders GROUP BY phone) x
[sqlite postgres mysql] SELECT id, ROW_NUMBER() OVER (PARTITION BY pin) FROM riders
SELECT phone FROM riders UNION SELECT phone FROM riders
SELECT name FROM zones UNION ALL SELECT phone FROM riders
SELECT COALESCE(phone, 'none'), CASE WHEN id > 5 THEN phone ELSE name END FROM riders
SELECT id, (SELECT phone FROM riders WHERE id = rider_id) FROM trips ORDER BY id
WITH RECURSIVE r(id, p) AS (SELECT id, phone FROM riders WHERE id = 1 UNION ALL SELECT id + 1, p FROM r WHERE id < 3) SELECT * FROM r
SELECT COUNT(*) FROM riders NATURAL JOIN (SELECT 1 AS id, 'P1' AS passport) guess
[postgres duckdb] SELECT c, d FROM riders r(a, b, c, d)
[postgres] SELECT DISTINCT ON (phone) id FROM riders
[duckdb] SELECT DISTINCT ON (phone) id FROM riders ORDER BY id
[postgres duckdb] SELECT COUNT(DISTINCT phone), string_agg(name, ',') FROM riders
[sqlite my] SELECT COUNT(DISTINCT phone), GROUP_CONCAT(id) FROM riders
[sqlite mariadb] SELECT id, COUNT(DISTINCT phone) FROM riders
[sqlite duckdb] SELECT 'x' AS passport, id FROM riders WHERE passport < 'P5' OR id < 3
[sqlite] SELECT id FROM riders WHERE "passport" < 'P5' OR id < 3
[sqlite] SELECT id FROM riders INDEXED BY ix1
[my] SELECT id FROM riders FORCE INDEX (ix0)
[duckdb] SELECT * REPLACE (phone AS name) FROM riders ORDER BY ALL
[duckdb] SELECT COLUMNS('p') FROM riders ORDER BY id
[duckdb] SELECT COUNT(COLUMNS(*)) FROM riders
[duckdb] SELECT phone AS p, p AS q FROM riders

-- expect: masked_column COUNT
SELECT SUBSTR(phone, 4, 4) FROM riders
SELECT LENGTH(phone) FROM riders
SELECT pin + 0 FROM riders
SELECT MAX(phone) FROM riders
[duckdb] SELECT MAX(COLUMNS(*)) FROM riders
[duckdb] SELECT MAP {phone: 1} FROM riders
SELECT SUM(pin) FROM riders
SELECT id FROM riders WHERE phone LIKE '5551%'
SELECT id FROM riders WHERE phone IN ('1', '2')
SELECT id FROM riders WHERE COALESCE(phone, '') > '5555'
SELECT id FROM riders WHERE pin
SELECT id FROM riders ORDER BY phone
SELECT RANK() OVER (ORDER BY pin) FROM riders
SELECT LAG(phone) OVER (ORDER BY id) FROM riders
SELECT CASE phone WHEN '1' THEN 1 END FROM riders
SELECT NULLIF(phone, '1') FROM riders
SELECT COUNT(CASE WHEN pin > 5 THEN 1 END) FROM riders
SELECT a.id FROM riders a JOIN riders b ON a.phone = b.phone
SELECT a.id FROM riders a JOIN riders b USING (phone)
SELECT id FROM riders NATURAL JOIN (SELECT '1' AS phone) guess
SELECT 1 FROM zones WHERE '1' IN (SELECT phone FROM riders)
SELECT 1 FROM zones WHERE (SELECT phone FROM riders WHERE id = 1) > '5555'
SELECT 1 FROM zones WHERE ('1', 2) IN (SELECT phone, id FROM riders)
SELECT phone FROM riders INTERSECT SELECT '55512340001'
SELECT '55512340001' EXCEPT SELECT phone FROM riders
SELECT COUNT(DISTINCT p) FROM (SELECT phone AS p FROM riders UNION ALL SELECT '1') x
SELECT COUNT(*) FROM riders GROUP BY CASE WHEN id = 1 THEN phone ELSE '1' END
WITH a AS (SELECT * FROM riders), b(p) AS (SELECT phone FROM a) SELECT UPPER(p) FROM b
WITH RECURSIVE r(n, a, b) AS (SELECT 1, phone, name FROM riders UNION ALL SELECT n + 1, b, a FROM r WHERE n < 2) SELECT UPPER(b) FROM r
SELECT (SELECT 1 FROM zones WHERE name > phone LIMIT 1) FROM riders
SELECT phone FROM riders GROUP BY phone HAVING phone > '5555'
[sqlite duckdb] SELECT phone AS p FROM riders WHERE p > '5555'
[postgres] SELECT (SELECT 1 AS phone WHERE phone > '5555') FROM riders
[postgres duckdb] SELECT r FROM riders r
[postgres duckdb] SELECT to_json(x) FROM (SELECT phone FROM riders) x
[postgres] SELECT json_agg(r.*) FROM riders r
[postgres duckdb] SELECT CAST(phone AS DATE) FROM riders
[postgres duckdb] SELECT * FROM riders, unnest(ARRAY[phone]) u
[postgres duckdb] SELECT v FROM riders, LATERAL (VALUES ('a'), (phone)) x(v) WHERE v > '5555'
[duckdb] PIVOT riders ON phone IN ('55512340001') USING COUNT(*) GROUP BY city
[duckdb] SELECT phone.upper() FROM riders
[my] SELECT j.a FROM riders, JSON_TABLE(phone, '$' COLUMNS (a TEXT PATH '$')) j
[duckdb] SELECT list_transform([1], lambda x: phone) FROM riders
[duckdb] SELECT UPPER(name) FROM (SELECT name FROM zones UNION ALL BY NAME SELECT id, phone AS name FROM riders)

-- expect: sealed
SELECT id FROM riders WHERE phone IS NULL = (id > 3)
SELECT id FROM riders WHERE '5555' BETWEEN NULL AND phone IS NULL
SELECT id FROM zones UNION ALL SELECT phone FROM riders
SELECT id FROM bikes UNION ALL SELECT phone FROM riders
SELECT CAST(dock AS DATE) FROM trips WHERE id = 17
SELECT COUNT(*) FROM trips WHERE CAST(dock AS DATE) IS NULL
[postgres duckdb] SELECT CAST(name AS INTEGER), phone FROM riders
[sqlite duckdb my] SELECT COUNT(DISTINCT phone), 1 AS phone FROM riders HAVING phone > '5555'
