-- The ways to read a cell. Each gives NULL for text that it does not fit.

CREATE TEMP MACRO is_stored_number(cell) AS ends_with(cell, chr(8291));

-- ="007" and '007 are how exports keep a spreadsheet from reading a code as a number.
CREATE TEMP MACRO as_text(cell) AS
    nullif(regexp_replace(replace(rtrim(cell, chr(8291)), chr(160), ' '), '^="(.*)"$|^''(\d+)$', '\1\2'), '');

CREATE TEMP MACRO is_blank(cell) AS
    cell IS NULL OR regexp_full_match(cell, '(?i)[$€£¥￥]?\s*[-–—/]+|#?n/?a|null|none|nan|nat|\\N|无|空|#[A-Z/0]+[!?]');

CREATE TEMP MACRO narrow(cell) AS
    CASE WHEN strlen(cell) = length(cell) THEN cell
    ELSE translate(cell, '０１２３４５６７８９．，－−＋％￥（）：／’' || chr(160) || chr(8239) || chr(8201), '0123456789.,--+%¥():/''   ') END;

CREATE TEMP MACRO units() AS '(US|HK|R)?\$|[€£¥₹₩元%]|\b(USD|EUR|GBP|CNY|RMB|JPY|CHF|HKD|CAD|AUD|INR)\b';

CREATE TEMP MACRO unit_of(cell) AS
    CASE WHEN NOT regexp_full_match(cell, '[-\d.,]+\x{2063}?')
    THEN nullif(regexp_replace(regexp_extract(narrow(cell), units()), '元|RMB|CNY', '¥'), '') END;

CREATE TEMP MACRO signed(cell) AS
    regexp_replace(
        trim(regexp_replace(narrow(cell), '^([-+(]?) ?(?:' || units() || ') ?| ?(?:' || units() || ')([-)]?)$', '\1\6')),
        '^\( ?(.*?) ?\)$|^(.*\d)-$', '-\1\2');

-- A leading zero, a + before a telephone number, or 16 digits in a row make a code, which no number could keep.
CREATE TEMP MACRO plain_number(number, pattern, groups) AS
    CASE WHEN regexp_full_match(number, pattern) AND NOT regexp_full_match(number, '\+[\d ]{7,}|\d{16,}|\d+[eE]\d+')
    THEN replace(translate(number, groups || ' ''+', ''), ',', '.') END;

-- The first two cases only spare the usual cell the slow search for signs and units.
CREATE TEMP MACRO number_with(cell, pattern, groups) AS
    CASE WHEN regexp_full_match(cell, '-?(0|[1-9]\d{0,14})') THEN cell
    WHEN regexp_full_match(cell, '[-\d]*[.,][\d.,]*') AND regexp_full_match(cell, pattern)
    THEN replace(replace(cell, groups, ''), ',', '.')
    WHEN is_stored_number(cell) THEN plain_number(regexp_extract(cell, '-?[\d.]+'), '.*', '')
    ELSE plain_number(signed(cell), pattern, groups) END;

CREATE TEMP MACRO number_point(cell) AS number_with(
    cell, '[-+]?((0|[1-9]\d*|[1-9]\d{0,2}([, '']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?|\.\d+)([eE][-+]?\d+)?', ',');

CREATE TEMP MACRO number_comma(cell) AS number_with(
    cell, '[-+]?(0|[1-9]\d*|[1-9]\d{0,2}([. '']\d{3})+)(,\d+([eE][-+]?\d+)?)?', '.');

-- 1.5万 or 2亿元.
CREATE TEMP MACRO number_myriad(cell) AS rtrim(rtrim(CAST(
    try_cast(number_point(regexp_replace(cell, ' ?[万亿](元?)$', '\1')) AS DECIMAL(28, 10))
    * CASE regexp_extract(cell, '([万亿])元?$', 1) WHEN '万' THEN 10000 WHEN '亿' THEN 100000000 ELSE 1 END
AS TEXT), '0'), '.');

-- A zone's initials are dropped, so that a row stays in the day and month that its export shows.
CREATE TEMP MACRO dashed(cell) AS
    regexp_replace(regexp_replace(narrow(cell), ' ([ECMP][SD]T|BST|CES?T|JST|AE[SD]T)$', ''), '^(\w{1,9}?)(?:[-/., ]+|年)(\w{1,9}?)(?:[-/., ]+|月)(\d{1,4})日?(?:[T, ]+|$)', '\1-\2-\3 ');

CREATE TEMP MACRO moment_with(cell, shape, day) AS
    CASE WHEN regexp_matches(narrow(cell), shape) THEN try_strptime(trim(dashed(cell)), [
        day, day || ' %H:%M:%S', day || ' %H:%M', day || ' %H:%M:%S.%f', day || ' %I:%M %p', day || ' %I:%M:%S %p'
    ]) END;

CREATE TEMP MACRO moment_plain(cell) AS coalesce(
    CASE WHEN regexp_full_match(cell, '\d{4}-\d\d-\d\d([ T][\d:.]+)?') THEN try_cast(cell AS TIMESTAMP) END,
    moment_with(cell, '^\d{4}[-/.年]', '%Y-%m-%d'),
    moment_with(cell, '^\d\d?[- ][A-Za-z]{3}[-, ]+\d{4}', '%d-%b-%Y'),
    moment_with(cell, '^\d\d?[- ][A-Za-z]{4,}[-, ]+\d{4}', '%d-%B-%Y'),
    moment_with(cell, '^\d\d?-[A-Za-z]{3}-\d\d\b', '%d-%b-%y'),
    moment_with(cell, '^[A-Za-z]{3}\.? \d\d?,? \d{4}', '%b-%d-%Y'),
    moment_with(cell, '^[A-Za-z]{4,} \d\d?,? \d{4}', '%B-%d-%Y'));

CREATE TEMP MACRO moment_ordered(cell, day) AS coalesce(
    moment_plain(cell),
    moment_with(cell, '^\d\d?[-/.]\d\d?[-/.]\d{4}\b', day || '-%Y'),
    moment_with(cell, '^(\d\d?/\d\d?/|\d\d[-.]\d\d[-.])\d\d\b', day || '-%y'));

CREATE TEMP MACRO moment_dmy(cell) AS moment_ordered(cell, '%d-%m');
CREATE TEMP MACRO moment_mdy(cell) AS moment_ordered(cell, '%m-%d');
CREATE TEMP MACRO moment_ymd(cell) AS
    coalesce(moment_plain(cell), moment_with(cell, '^\d\d[-/.]\d\d[-/.]\d\d\b', '%y-%m-%d'));

-- 20240131, or a spreadsheet's count of days, which shows where a date has lost its format.
CREATE TEMP MACRO moment_numbered(cell) AS coalesce(
    moment_plain(cell),
    CASE WHEN regexp_full_match(as_text(cell), '(19|20)\d{6}') THEN try_strptime(as_text(cell), '%Y%m%d')
    WHEN regexp_full_match(as_text(cell), '[2-6]\d{4}(\.\d+)?')
    THEN TIMESTAMP '1899-12-30' + to_seconds(round(CAST(as_text(cell) AS DOUBLE) * 86400)) END);

-- A month stands for its first day.
CREATE TEMP MACRO month_named(cell) AS
    CASE WHEN regexp_full_match(cell, '\d{4}年\d\d?月份?|[A-Za-z]{3,9}[- ]\d{4}')
    THEN try_strptime(replace(rtrim(cell, '份'), '-', ' '), ['%Y年%m月', '%b %Y', '%B %Y']) END;

-- A stored 2024.1 may be January or October.
CREATE TEMP MACRO month_numbered(cell) AS coalesce(
    month_named(cell),
    CASE WHEN regexp_full_match(cell, '(19|20)\d\d([-/]\d\d?|\.\d\d|\d\d\x{2063}?)')
    THEN try_strptime(regexp_replace(as_text(cell), '^(\d{4})\D?', '\1-'), '%Y-%m')
    WHEN regexp_full_match(cell, '[A-Za-z]{3}-\d\d') THEN try_strptime(cell, '%b-%y') END);

CREATE TEMP MACRO moment_zoned(cell) AS
    CASE WHEN regexp_full_match(cell, '\d{4}-\d\d-\d\d[ T][\d:.]+ ?(Z|UTC|[-+]\d\d(:?\d\d)?)')
    THEN try_cast(regexp_replace(cell, ' ([-+])', '\1') AS TIMESTAMPTZ) END;

CREATE TEMP MACRO truth(cell) AS CASE lower(cell) WHEN 'true' THEN true WHEN 'false' THEN false END;
