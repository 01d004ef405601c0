"""Numbers in their roles: the bounds of a threshold, and the length of a ranking."""

from tieout.questions.grammar.rules import Setting, Stage
from tieout.questions.phrases import Quantity, Tags
from tieout.semantic.query import Comparison

MAX_PLACE = 1000

stage = Stage()


def _in_unit(quantity: Quantity, unit: str, divisor: int = 1) -> Tags | None:
    return None if quantity.unit else {"quantity": Quantity(quantity.value / divisor, unit)}


@stage.rule("quantity [percent_of]")
def percent_of(_: Setting) -> list[Tags]:
    return [{"percent": True}, {"share_of": True}]


@stage.rule("QUANTITY percent", "percent_prefix QUANTITY")
def percent(_: Setting, quantity: Quantity) -> Tags | None:
    return _in_unit(quantity, "percent", 100)


@stage.rule("QUANTITY tenths")
def tenths(_: Setting, quantity: Quantity) -> Tags | None:
    return _in_unit(quantity, "percent", 10)


@stage.rule("QUANTITY CURRENCY|SCALE")
def measured(_: Setting, quantity: Quantity, unit: str) -> Tags | None:
    return _in_unit(quantity, unit)


@stage.rule("CURRENCY QUANTITY")
def signed_money(_: Setting, currency: str, quantity: Quantity) -> Tags | None:
    return _in_unit(quantity, currency)


@stage.rule("comparator|through [QUANTITY piece|counter] !noun|unit", "[QUANTITY piece|counter] bound")
def pieces(_: Setting, quantity: Quantity) -> Tags | None:
    return _in_unit(quantity, "pieces")


@stage.rule(
    "between QUANTITY and|through QUANTITY between_suffix?",
    "QUANTITY and|through QUANTITY between_suffix",
    "metric|in|from|of [QUANTITY through QUANTITY]",
)
def between(_: Setting, low: Quantity, high: Quantity) -> Tags | None:
    """Not for 10到20万, whose 万 may belong to both numbers."""
    if low.value >= high.value or 0 < low.value * 1000 <= high.value or low.unit not in (None, high.unit):
        return None
    if high.unit == "percent" and not low.unit:
        low = Quantity(low.value / 100)
    return {"bounds": ((">=", Quantity(low.value, high.unit)), ("<=", high))}


@stage.rule("COMPARATOR DASH? QUANTITY")
def above(_: Setting, op: Comparison, minus: bool | None, quantity: Quantity) -> Tags:
    return {"bounds": ((op, Quantity(-quantity.value, quantity.unit) if minus else quantity),)}


@stage.rule("QUANTITY BOUND")
def or_more(_: Setting, quantity: Quantity, op: Comparison) -> Tags:
    return {"bounds": ((op, quantity),)}


@stage.rule(
    "movement:up or is? movement:down", "movement:down or is? movement:up", "comparative:most or comparative:least"
)
def up_or_down(_: Setting) -> Tags:
    return {"movement": "either", "movement:either": True}


@stage.rule("[OUTDOES] days|same_time")
def more_than_then(_: Setting, direction: str) -> list[Tags]:
    return [{"movement": direction, f"movement:{direction}": True}, {"than": True}]


@stage.rule("than days|same_time metric? [COMPARATIVE]", "[COMPARATIVE] metric? in? days? than days|same_time")
def higher_than_then(_: Setting, end: str) -> Tags | None:
    """The 高 of 比上月高, and the "higher" of "higher sales than last month"."""
    direction = {"most": "up", "least": "down"}.get(end)
    return {"movement": direction, f"movement:{direction}": True} if direction else None


@stage.rule(
    "bottom front? INTEGER counter?",
    "rear INTEGER place",
    "metric|movement|share [rear INTEGER counter?] !unit|counter",
    "[rear INTEGER counter?] edge|what_about",
    "rank [rear INTEGER counter?]",
)
def bottom(_: Setting, count: int) -> list[Tags]:
    return [{"bottom": True}, {"count": count}]


@stage.rule(
    "top INTEGER counter?",
    "front INTEGER counter? !unit|counter",
    "extreme|rank de? [front INTEGER counter?]",
    "metric [front INTEGER counter?] !metric|unit|counter",
)
def top(_: Setting, count: int) -> list[Tags]:
    return [{"top": True}, {"count": count}]


@stage.rule("rank|metric [loser_after] !integer|noun|unit")
def in_last_place(_: Setting) -> Tags:
    return {"loser": True}


@stage.rule("[ORDINAL] extreme|bestseller|comparative")
def nth_best(_: Setting, n: int) -> Tags | None:
    return {"count": 1, "nth": n} if 1 < n <= MAX_PLACE else None


@stage.rule("bottom ORDINAL counter?")
def nth_from_last(setting: Setting, n: int) -> list[Tags] | None:
    place = {"count": 1} if n == 1 else nth_best(setting, n)
    return [{"bottom": True}, place] if place else None


@stage.rule("ORDINAL place", "rank [ORDINAL counter?] !unit|noun|counter")
def nth_place(setting: Setting, n: int) -> Tags | list[Tags] | None:
    """Not in 第一个月 and 第一位客户, which came first in time."""
    place = nth_best(setting, n)
    return [{"top": True}, place] if place else {"winner": True} if n == 1 else None


@stage.rule("metric|share|movement [ORDINAL counter?] !unit|noun|counter")
def place_after_figure(setting: Setting, n: int) -> Tags | list[Tags] | None:
    """销售额第二 is a place, but "sales 15th" is a day."""
    return nth_place(setting, n) if setting.chinese or n == 1 else None


@stage.rule(
    "extreme de? [INTEGER counter?]",
    "marker [INTEGER counter?]",
    "!noun|pick|key_mark [INTEGER counter?] noun|unit|extreme|bestseller|top|bottom",
    "!noun|pick|key_mark [INTEGER counter] metric|sell|movement",
)
def count(_: Setting, n: int) -> Tags:
    return {"count": n}
