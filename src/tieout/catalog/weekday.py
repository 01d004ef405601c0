"""The day of the week, which filters and groups name like a column: `orders.weekday`. Monday is 1, and Sunday 7."""

from functools import cache

from tieout.language.periods import WEEKDAYS
from tieout.project.specs import ColumnSpec

WEEKDAY = "weekday"


@cache
def weekday_spec() -> ColumnSpec:
    names = zip(WEEKDAYS, "一二三四五六日", strict=True)
    return ColumnSpec.model_validate(
        {
            "title": {"en": "day", "zh": "星期"},
            "values": {str(number): [name.title(), f"周{numeral}"] for number, (name, numeral) in enumerate(names, 1)},
            "groups": {
                "weekdays": {"values": ["1", "2", "3", "4", "5"], "synonyms": ["周一至周五"]},
                "weekends": {"values": ["6", "7"], "synonyms": ["周末"]},
            },
        }
    )
