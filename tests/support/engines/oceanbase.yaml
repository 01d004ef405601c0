title: OceanBase
schemes: [mysql, oceanbase]
family: mysql
tested: real
run_on: seekdb 1.4, its single-node build of 4.3.5
gaps:
  A rule cannot cascade round a loop of joins, since a recursive query takes only UNION ALL.:
    - test_a_cascade_follows_a_table_that_points_at_itself
    - "test_only_views_that_can_take.*cascade: true"
    - test_any_grouping_gives_what_plain_python_does
    - test_measure_makes_a_ranged_join
    - test_free_sql_that_leaves_out_the_range_is_refused
    - test_a_role_filter_cascades_along_the_range
    - test_a_role_has_its_tables_rules_and_masks
    - test_a_table_beyond_two_roles

  A table is listed with no rows until its statistics are gathered.:
    - test_rows_are_estimated_without_statistics

  The expected rows come from OceanBase alone, which reads UNION before INTERSECT. tieout gives the standard's rows.:
    - trips UNION SELECT id FROM bikes INTERSECT

  OceanBase does not take this SQL, with or without the gate.:
    - EXCEPT ALL .* INTERSECT ALL
    - USING gbk
