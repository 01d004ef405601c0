"""The allowed functions that most engines share. Naming one that an engine lacks does no harm."""

from tieout.engines.syntax.base import words

SCALARS = words("""
    abs acos acosh asin asinh atan atan2 atanh ceil ceiling cos cosh cot degrees exp floor ln log log10 log2 mod pi pow
    power radians round sign sin sinh sqrt tan tanh trunc
    ascii bit_length char_length character_length chr concat concat_ws format left length lower lpad ltrim md5
    octet_length regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse right rpad rtrim soundex
    substr substring trim upper
    coalesce greatest least nullif grouping row some all exists
    current_date current_time current_timestamp date localtime localtimestamp now
    json_array json_object
    cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number
""")

CLOCKS = {
    **dict.fromkeys(("current_date", "curdate", "today"), "CAST('{day}' AS DATE)"),
    **dict.fromkeys(("current_time", "curtime", "localtime", "current_localtime"), "CAST('{time}' AS TIME)"),
    **dict.fromkeys(("localtimestamp", "current_localtimestamp"), "CAST('{local}' AS TIMESTAMP)"),
    **dict.fromkeys(
        words("now current_timestamp get_current_timestamp clock_timestamp statement_timestamp transaction_timestamp"),
        "CAST('{zoned}' AS TIMESTAMP WITH TIME ZONE)",
    ),
    "age": "AGE(CAST('{day}' AS TIMESTAMP), {})",
    "ago": "(CAST('{zoned}' AS TIMESTAMP WITH TIME ZONE) - CAST({} AS INTERVAL))",
}

AGGREGATES = words("""
    any_value avg bit_and bit_or bit_xor count max min stddev stddev_pop stddev_samp sum var_pop var_samp variance
    percentile_cont percentile_disc
""")

STATISTICS = words("""
    array_agg bool_and bool_or corr covar_pop covar_samp mode regr_avgx regr_avgy regr_count regr_intercept regr_r2
    regr_slope regr_sxx regr_sxy regr_syy string_agg
""")
