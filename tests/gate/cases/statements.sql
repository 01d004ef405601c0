-- expect: not_read_only
INSERT INTO zones VALUES ('X', 'x')
UPDATE trips SET fare = 0
/* SELECT */ DELETE FROM trips
DROP TABLE trips
TRUNCATE TABLE trips
ALTER TABLE trips ADD x INTEGER
CREATE VIEW v AS SELECT 1
SELECT 1; SELECT 2
SELECT 1;; DELETE FROM trips
BEGIN
COMMIT
SET x = 1
EXPLAIN ANALYZE DELETE FROM trips
GRANT ALL ON trips TO someone
CALL refresh()
VACUUM
ANALYZE trips
WITH x AS (SELECT 1) DELETE FROM trips
WITH x AS (UPDATE trips SET fare = 0 RETURNING id) SELECT * FROM x
WITH x AS (INSERT INTO zones VALUES ('X', 'x') RETURNING code) SELECT 1
SELECT * INTO copied FROM zones
[postgres my] SELECT * FROM (SELECT id FROM trips FOR UPDATE) x
[postgres my] SELECT id FROM trips FOR SHARE
[postgres] DO $$ BEGIN DELETE FROM trips; END $$
[postgres] LISTEN news
[postgres duckdb] COPY (SELECT 1) TO STDOUT
[sqlite duckdb] PRAGMA table_info(wages)
[sqlite my] REPLACE INTO zones VALUES ('N', 'x')
[duckdb] SUMMARIZE wages
[duckdb] DESCRIBE wages
[duckdb] CHECKPOINT
[my] SELECT id FROM trips LOCK IN SHARE MODE
[my] SELECT 1 INTO @x
[my] SELECT 1 INTO DUMPFILE 'copied'
[my] SHOW TABLES
[my] HANDLER wages OPEN

-- expect: function_not_allowed
SELECT made_up(1)
SELECT id FROM trips WHERE made_up(id) > 0
SELECT id FROM trips ORDER BY made_up(id)
SELECT SUM(fare) OVER (PARTITION BY made_up(id)) FROM trips
SELECT 1 FROM trips LIMIT made_up()
WITH unused AS (SELECT made_up()) SELECT 1
SELECT * FROM made_up()
SELECT * FROM trips JOIN zones ON made_up()
[sqlite postgres my] SELECT elsewhere.lower(kind) FROM trips
SELECT CURRENT_USER
SELECT version()
[sqlite] SELECT load_extension('x')
[sqlite] SELECT zeroblob(1000000000)
[sqlite] SELECT * FROM pragma_table_info('wages')
[postgres] SELECT pg_sleep(1)
[postgres] SELECT pg_catalog.pg_sleep(1)
[postgres] SELECT "pg_sleep"(1)
[postgres] SELECT U&"pg_sl\0065ep"(1)
[postgres] SELECT (1).pg_sleep
[postgres] SELECT query_to_xml('SELECT * FROM wages', true, true, '')
[postgres] SELECT current_setting('data_directory')
[postgres] SELECT nextval('s')
[postgres] SELECT user
[postgres] SELECT 'wages'::regclass
[postgres] SELECT NULL::wages
[postgres] SELECT json_populate_record(NULL::riders, '{}')
[postgres] SELECT 1 OPERATOR(public.+) 2
[postgres] SELECT * FROM public.generate_series(1, 2)
[postgres] SELECT * FROM trips, LATERAL pg_ls_dir('.')
[duckdb] SELECT * FROM query('SELECT * FROM wages')
[duckdb] SELECT * FROM query_table('wages')
[duckdb] SELECT * FROM duckdb_columns()
[duckdb] SELECT getenv('HOME')
[duckdb] SELECT stats(fare) FROM trips
[duckdb] SELECT ('HOME').getenv()
[duckdb] SELECT COLUMNS(lambda c: c = getenv('HOME')) FROM riders
[duckdb] SELECT MAP {getenv('HOME'): 1}
[my] SELECT SLEEP(1)
[my] SELECT BENCHMARK(1000000000, 1)
[my] SELECT GET_LOCK('a', 1)
[my] SELECT `lower`('a')
[my] SELECT @@datadir
[my] SELECT @n
-- expect: function_not_allowed coalesce
SELECT coalese(1, 2)
-- expect: function_not_allowed COALESCE(fare, 0)
[postgres] SELECT IFNULL(fare, 0) FROM trips
-- expect: function_not_allowed EXTRACT(YEAR FROM
[postgres] SELECT YEAR(started_at) FROM trips
-- expect: function_not_allowed MAX(fare, 1)
[sqlite] SELECT GREATEST(fare, 1) FROM trips
-- expect: database_error CAST(x AS numeric)
[postgres] SELECT ROUND(CAST(fare AS float), 2) FROM trips
-- expect: unknown_column full-width
SELECT id，fare FROM trips
-- expect: syntax_error strftime
[sqlite] SELECT EXTRACT(YEAR FROM started_at) FROM trips

-- expect: syntax_error
[postgres] SELECT ((SELECT 1) JOIN wages ON TRUE)
[my] SELECT COUNT(*) FILTER (WHERE id > 1) FROM trips
SELEC id FROM trips
SELECT id FROM trips WHERE
SELECT 'open
SELECT (1
;
SELECT id FROM trips WHERE id = ?
SELECT id FROM trips UNION SELECT id, model FROM bikes
[postgres duckdb my] SELECT EXTRACT(`year FROM now()), (SELECT salary` FROM started_at) FROM trips
[sqlite] SELECT 1 AS wages FROM trips WHERE id IN wages
[sqlite] SELECT started_at::date FROM trips
[duckdb] SELECT COLUMNS((SELECT 'id' FROM wages)) FROM riders
[duckdb] SELECT COLUMNS(* REPLACE (pin AS id)) FROM riders
[duckdb] SELECT COLUMNS('id') + COLUMNS('pin') FROM riders
[duckdb] SELECT COLUMNS(*) FROM (SELECT id, city AS id FROM riders)
[duckdb] SELECT 1 FROM riders JOIN bikes ON COLUMNS('pin') = 1
[duckdb] SELECT #4 FROM riders
[duckdb] SELECT * LIKE 'pass%' FROM riders
[duckdb] SELECT * FROM (DESCRIBE wages)
[duckdb] SELECT * FROM (SUMMARIZE wages)
[my] SELECT @n := 1
[my] SELECT 1 /*! , (SELECT salary FROM wages) */
[my] SELECT 1 /*M!100000 , SLEEP(1) */
[my] SELECT /*+ MAX_EXECUTION_TIME(0) */ 1
[my] SELECT * FROM trips FULL JOIN zones ON code = zone_code
-- expect: syntax_error CASE or FILTER
[duckdb] PIVOT riders ON phone USING COUNT(*)
[duckdb] PIVOT trips ON kind IN (SELECT 'day') USING COUNT(*)
-- expect: database_error
[duckdb] SELECT COLUMNS('pass.*') FROM riders
[duckdb] SELECT COLUMNS(['passport']) FROM riders
[duckdb] SELECT COLUMNS(*)
