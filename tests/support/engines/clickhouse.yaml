title: ClickHouse
schemes: [clickhouse]
extra: clickhouse
tested: real
run_on: ClickHouse 26.12, embedded by chdb
has_keys: false
reference: duckdb
gaps:
  ClickHouse has no keys or foreign keys.:
    - test_columns_and_keys
    - test_chinese_mixed_case_and_odd_names

  The project file cannot state a second unique key, so a town's code comes with its name.:
    - test_rows_are_those_of_independent_sql\[clickhouse-(11-receipts|26-joiners)

  Its estimate covers scans alone, so the gate adds its own for joins and limits.:
    - test_costly_queries_are_told_from_cheap_ones
    - test_a_scan_counts_the_rows_that_it_looks_at

  A correlated subquery cannot be in an aggregate or a join's ON, or have DISTINCT.:
    - same SELECT SUM\((t\.fare \* )?\(SELECT .* FROM \w+ \w WHERE .*\b[tl]\.(id|trip_id|bike_id)\b
    - same SELECT .*(SUM|AVG)\((l\.km \* |km - )?\(SELECT .* FROM \w+ \w WHERE .*\bl\.(km|trip_id|bike_id)\b
    - same SELECT ROUND\(SUM\(t\.fare \* 1\.0 / \(SELECT COUNT
    - test_double_counting_without_a_join.*grain:(5|6|12|33|63)\]
    - same .* ON l\.id = \(SELECT MIN\(id\)
    - same .* b\.price \+ 100 AND t\.rider_id = r\.id\)
    - test_rows_that_a_missing_lookup_drops
    - test_definitions_as_people_write_them
    - EXISTS \(SELECT DISTINCT \*

  Names are case-sensitive, and FINAL and SAMPLE are keywords.:
    - SELECT TRIPS\.ID
    - FROM trips final
    - WITH final AS
    - test_a_generated_column_keeps

  It has no bitwise operators, and hides the names inside a join in parentheses.:
    - SELECT id & 3
    - same .*(JOIN|FROM) \(trips (t )?JOIN legs

  In a subquery, an aggregate of only the outer query's columns is refused.:
    - same SELECT \(SELECT MAX\(t\.fare\)\) FROM

  Unlike DuckDB, which gives the expected rows, it puts a join's shared columns first, and reads backslash escapes.:
    - same SELECT \* FROM (legs JOIN payments USING \(trip_id\)|trips NATURAL JOIN tariffs)$
    - same SELECT UPPER\(kind\), LENGTH

  A subquery's unnamed output is named by its text, where ClickHouse would call it plus(1, id).:
    - named SELECT \* FROM \(SELECT 1\+id
