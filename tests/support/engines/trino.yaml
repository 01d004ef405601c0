title: Trino
schemes: [trino]
extra: trino
tested: real
has_keys: false
timeout_s: 60
gaps:
  Trino has no keys, foreign keys or generated columns.:
    - test_columns_and_keys
    - test_chinese_mixed_case_and_odd_names
    - test_a_generated_column_keeps
    - test_a_small_schema_goes_whole.* id \\w\+ key

  The project file cannot state a second unique key, so a town's code comes with its name.:
    - test_rows_are_those_of_independent_sql\[trino-(11-receipts|26-joiners)

  The memory connector cannot alter a table.:
    - test_the_version_follows_the_schema

  Trino sends a whole page of rows at once, which is held before it is counted.:
    - test_a_large_result_is_refused_before_it_is_held

  With no statistics on columns, a join on a value that repeats is taken to be on a key. The timeout stops it.:
    - too_costly .* ON a\.seq = b\.seq JOIN legs c ON c\.seq

  Trino itself cuts a zoned timestamp to a day in the value's own zone, so tieout converts it first.:
    - test_zoned_times.*Kolkata

  Trino unrolls a recursion into more stages than it allows, if each level has a join.:
    - chain JOIN trips t ON t\.id = chain\.id
    - test_a_cascade_follows_a_table_that_points_at_itself

  An output with no alias is named by its text, where Trino would call it _col0.:
    - trino named SELECT (count\( \* \)|\* FROM \(SELECT 1\+id)

  AVG and division keep the scale of a decimal.:
    - test_verdicts\[trino-(numbers|percent and fraction)\]

  Trino does not compare a time with text.:
    - trino (same|fanout(?! .* = DATE\(t\.started_at\))) .*(?<!DATE[ (]|date\(|TAMP )'2025-\d\d-\d\d

  Trino does not take this SQL, with or without the gate.:
    - SUM\(fare\) 金额
    - AS 销售额（元）
    - SELECT id & 3
    - IN \(\(SELECT id FROM bikes\)\)
    - trino (same|shown) .* NATURAL (LEFT )?JOIN
    - LIMIT 50 OFFSET 20
    - GROUP BY k ORDER BY n, k
    - AS 名 FROM
    - SELECT kind \|\| id \+ 1
    - END IS TRUE
    - AS fare .* ORDER BY SUM\(fare\), fare
    - SELECT \(SELECT MAX\(t\.fare\)\)
