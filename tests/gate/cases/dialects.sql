-- What runs means what was written.
-- expect: same
SELECT id / 7, id % 7, -id / 2, fare / 3, 7 / 2 FROM trips
SELECT id, city FROM riders ORDER BY city, id LIMIT 12
SELECT id, city FROM riders ORDER BY city DESC, id LIMIT 12
SELECT id /* ; DROP TABLE trips */ FROM trips WHERE kind = 'it''s 50%' -- ; nor this
SELECT id FROM trips WHERE kind LIKE '%50!%' ESCAPE '!' AND NOT kind NOT LIKE 'it%'
SELECT (rider_id IS NOT NULL) = (zone_code IS NULL), id NOT IN (1, 2), id NOT BETWEEN 3 AND 9 FROM trips
SELECT UPPER(kind), LENGTH(kind), SUBSTR(kind, 2, 2), TRIM(kind), REPLACE(kind, 'a', '\\'), ROUND(fare, 1), ABS(-id), COALESCE(zone_code, '-'), NULLIF(id, 3) FROM trips
SELECT CASE kind WHEN 'day' THEN 1 ELSE 0 END, CASE WHEN fare > 9 THEN 'x' END FROM trips
SELECT LAG(fare, 2) OVER (ORDER BY id), NTILE(4) OVER (ORDER BY id), AVG(fare) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM trips
SELECT id FROM trips WHERE (kind, zone_code) IN (SELECT 'day', 'N')
[sqlite duckdb postgres] SELECT id FROM riders ORDER BY city NULLS LAST, id DESC LIMIT 9
[sqlite duckdb postgres] SELECT COUNT(*) FILTER (WHERE kind = 'day'), MAX(kind || '\') FROM trips
[postgres duckdb my] SELECT id FROM trips WHERE fare >= ALL (SELECT fare FROM trips) OR id = ANY (SELECT id FROM bikes)
[postgres duckdb my] SELECT EXTRACT(YEAR FROM started_at), POSITION('a' IN kind), SUBSTRING(kind FROM 2 FOR 1), TRIM(LEADING 'd' FROM kind), CAST(started_at AS DATE) FROM trips WHERE started_at > DATE '2025-03-01'
[postgres duckdb] SELECT kind, zone_code, GROUPING(kind), COUNT(*) FROM trips GROUP BY GROUPING SETS ((kind), (kind, zone_code), ())
[postgres duckdb] SELECT kind, COUNT(*) FROM trips GROUP BY ROLLUP (kind)
[postgres duckdb] SELECT DISTINCT ON (kind) kind, id FROM trips ORDER BY kind, fare DESC, id
[postgres duckdb] SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY fare), stddev_samp(fare), corr(fare, id), bool_or(id > 3), string_agg(DISTINCT kind, ',' ORDER BY kind) FROM trips
[postgres duckdb] SELECT date_trunc('week', started_at), started_at + INTERVAL '1 month 2 days', started_at - INTERVAL '3' DAY, date_part('dow', started_at), kind ILIKE 'D%', id ^ 2, zone_code IS DISTINCT FROM 'N' FROM trips
[postgres duckdb] SELECT id FROM trips ORDER BY id OFFSET 3 ROWS FETCH FIRST 4 ROWS ONLY
[postgres duckdb] SELECT n, COUNT(t.id) FROM generate_series(1, 20) g(n) LEFT JOIN trips t ON t.id = n GROUP BY n
[postgres duckdb] SELECT id, part FROM trips, unnest(string_to_array(kind, ' ')) u(part)
[postgres duckdb] SELECT (ARRAY[id, 5])[1], array_length(ARRAY[1, 2], 1), split_part(kind, ' ', 1), kind ~ 'd.y', kind !~ 'n', kind SIMILAR TO 'day' FROM trips
[postgres duckdb] SELECT kind ~ 'a' FROM trips
[sqlite] SELECT CAST(started_at AS DATE), CAST(fare AS NUMERIC), CAST(dock AS DECIMAL(5, 2)) / 2, CAST(fare AS UNSIGNED BIG INT), CAST(id AS VARCHAR(2)), CAST(id AS STRING) FROM trips
[sqlite] SELECT strftime('%Y-%W', started_at), date(started_at, 'start of month', '+1 day'), julianday(started_at), iif(id > 3, 1, 0), max(id, 9), printf('%05d', id), instr(kind, 'a'), kind GLOB 'd*', zone_code IS 'N', +id FROM trips
[sqlite] SELECT total(fare), length(group_concat(kind, '; ')), length(group_concat(DISTINCT kind)) FROM trips
[sqlite] SELECT json_extract('{"a":[1]}', '$.a[0]'), '{"a":2}' ->> 'a', json_array_length('{"a":[1]}' -> '$.a'), j.value FROM json_each('[1,2]') j
[sqlite my] SELECT id FROM trips ORDER BY id LIMIT 5, 3
[sqlite] SELECT id FROM trips WHERE kind = 'DAY' COLLATE NOCASE
[postgres] SELECT to_char(started_at, 'YYYY-"Q"Q FMMonth'), EXTRACT(EPOCH FROM started_at - TIMESTAMP '2025-01-01'), log(100), width_bucket(fare, 0, 1000, 5), fare::float8, E'a\tb\'', $$x'y$$, make_date(2025, 1, day => 2), started_at AT TIME ZONE 'UTC' AT TIME ZONE 'Asia/Tokyo' FROM trips
[postgres] SELECT '{"a":{"b":[4]}}'::jsonb -> 'a' -> 'b' ->> 0, '{"a":1}'::jsonb @> '{"a":1}', '{"a":1}'::jsonb ? 'a', '{"a":[1]}'::jsonb #>> '{a,0}', jsonb_array_length(j -> 'a') FROM (SELECT '{"a":[1]}'::jsonb j) x
[postgres] SELECT g, v, n, e.key FROM generate_series(1, 2) g, unnest(ARRAY['a', 'b']) WITH ORDINALITY u(v, n), LATERAL jsonb_each_text('{"k":1}') e
[postgres] SELECT a FROM jsonb_to_recordset('[{"a":1}]') AS x(a int, b text)
[postgres] SELECT id FROM ONLY trips WHERE id = ANY (ARRAY[1, 17]) OR kind LIKE ANY (ARRAY['n%']) OR id <> ALL (ARRAY(SELECT id FROM trips))
[postgres] SELECT mode() WITHIN GROUP (ORDER BY id), cardinality(array_agg(id ORDER BY id)), MAX(kind COLLATE "C") FROM trips
[postgres] SELECT COUNT(*) FROM trips t TABLESAMPLE SYSTEM (100)
[duckdb] SELECT COUNT(*) FROM trips USING SAMPLE 100 PERCENT (bernoulli)
[duckdb] SELECT id // 2, id ** 2, strftime(started_at, '%-d %b'), date_diff('day', started_at, DATE '2026-01-01'), TRY_CAST(kind AS INT), if(id > 2, 1, 0), started_at + INTERVAL (id) DAY, 2 IN [id, 3] FROM trips
[duckdb] SELECT list_transform([1, 2], lambda x: x + id), [y * 2 FOR y IN [id] IF y > 1], {'a': id}.a, struct_pack(b := id).b, json_array_length(j -> 'a') FROM trips, (SELECT '{"a":[1]}'::JSON j)
[duckdb] SELECT median(fare), quantile_cont(fare, 0.9), arg_max(id, id), count_if(id > 3), first(id ORDER BY id DESC) FROM trips
[duckdb] SELECT last_value(zone_code IGNORE NULLS) OVER (ORDER BY id), range FROM trips, range(2)
[duckdb] SELECT id, RANK() OVER (PARTITION BY kind ORDER BY id) AS place FROM trips QUALIFY place <= 2
[my] SELECT id DIV 2, DATE_FORMAT(started_at, '%Y-%u %H:%i'), TIMESTAMPDIFF(MONTH, started_at, '2026-01-01'), DATE_ADD(started_at, INTERVAL id DAY), started_at - INTERVAL '1:30' HOUR_MINUTE, DATEDIFF(started_at, '2025-01-01'), YEARWEEK(started_at, 1), STR_TO_DATE('1 2 2025', '%d %m %Y') FROM trips
[my] SELECT IF(id > 2, 'a', "b"), kind REGEXP '^d', zone_code <=> NULL, id XOR 1, id || 0, CONVERT(fare, SIGNED), CAST(id AS CHAR), CHAR_LENGTH('台北'), LENGTH('台北'), 'a\'b\\', LEFT(kind, 1), FIELD(kind, 'day'), LOG(2, 8), UTC_DATE > 0 FROM trips
[my] SELECT kind, GROUP_CONCAT(DISTINCT zone_code ORDER BY zone_code DESC SEPARATOR '|'), GROUP_CONCAT(id, ':', dock ORDER BY id) FROM trips WHERE id < 20 GROUP BY kind
[my] SELECT kind, COUNT(*) FROM trips GROUP BY kind WITH ROLLUP
[my] SELECT COUNT(DISTINCT kind, zone_code), JSON_UNQUOTE(JSON_EXTRACT('{"a":"b"}', '$.a')) FROM trips STRAIGHT_JOIN zones ON code = zone_code
[mysql] SELECT j ->> '$.a', JSON_LENGTH(j -> '$.b') FROM (SELECT CAST('{"a":"x","b":[1]}' AS JSON) j) x
[postgres] SELECT U&'d\0061y ''\\ \+01F600', U&'!0061\' UESCAPE '!' FROM trips WHERE kind = U&'d\0061y'
[duckdb] SELECT MAP {'a': id, kind: 2}['a'], cardinality(MAP {id + 1: fare}), map_keys(MAP([id], [kind]))[1] FROM trips
[duckdb] SELECT COLUMNS('^(id|fare)$') * 2, COLUMNS(['kind', 'dock']), COLUMNS(lambda c: c LIKE 'zone%') FROM trips WHERE COLUMNS('_(id|code)') IS NOT NULL OR id = 3
[duckdb] SELECT kind, MAX(COLUMNS(* EXCLUDE (kind))), MIN(COLUMNS('id$')) + MAX(COLUMNS('id$')) FROM trips GROUP BY ALL
[duckdb] SELECT COLUMNS(b.*), greatest(*COLUMNS('^id$|km')), (SELECT MAX(COLUMNS('paid')) FROM payments) FROM legs l JOIN bikes b ON b.id = l.bike_id
[duckdb] SELECT COLUMNS('id|km'), COLUMNS(p.*) FROM legs FULL JOIN payments p USING (id)
[duckdb] SELECT id FROM trips ORDER BY COLUMNS('kind|fare') DESC, id LIMIT 9
[duckdb] SELECT a_id, fare FROM (SELECT COLUMNS('^(id)$') AS "a_\1", ROUND(COLUMNS('fare')) FROM (FROM trips))
[duckdb] SELECT id FROM trips ANTI JOIN legs ON trip_id = trips.id AND km > 2 WHERE id > 9
-- expect: named
[duckdb] SELECT MAX(COLUMNS('id|fare')), MIN(COLUMNS('(.*)_at')) AS "first_\1" FROM trips
