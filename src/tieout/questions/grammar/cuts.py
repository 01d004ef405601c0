"""Phrases that cut the data: what to group by, which values to keep, and which to leave out."""

from dataclasses import replace

from tieout.catalog import Column, Table
from tieout.language.periods import Grain
from tieout.project.kinds import NUMERIC
from tieout.questions.grammar.rules import Setting, Stage
from tieout.questions.phrases import Bounds, Mark, Noun, Pick, Tags

stage = Stage()


@stage.rule("UNITS")
def units(_: Setting, grain: Grain) -> Tags:
    return {"noun": Noun(grain, plural=True)}


@stage.rule("UNIT")
def unit(_: Setting, grain: Grain) -> Tags:
    return {"noun": Noun(grain)}


@stage.rule("PERIODIC")
def periodic(_: Setting, grain: Grain) -> Tags:
    return {"noun": Noun(grain, mark="periodic")}


@stage.rule("extreme de [that_day]")
def that_day(_: Setting) -> Tags:
    return {"noun": Noun("day")}


@stage.rule("NOUN NOUN", "marker [NOUN possessive NOUN]")
def column_of_table(_: Setting, owner: Noun, noun: Noun) -> Tags | None:
    """Not in "the top customer's city", which ranks customers."""
    table, column = owner.subject, noun.subject
    if not (isinstance(table, Table) and isinstance(column, Column) and column.table == table.name) or noun.mark:
        return None
    return {"noun": Noun(table if column is table.label else column, noun.plural, owner.mark)}


@stage.rule("!marker|count [NOUN key_mark|is? key_mark? INTEGER] !counter")
def numbered(_: Setting, noun: Noun, n: int) -> Tags | None:
    """Such as "store 2" and "floor = 3"."""
    column = noun.subject
    if isinstance(column, Table) and len(column.primary_key) == 1:
        column = column.columns.get(column.primary_key[0], column)
    if noun.plural or not isinstance(column, Column) or column.kind != "integer" or column.spec.mask:
        return None
    return {"pick": Pick(column, (n,))}


@stage.rule("NOUN is? BOUNDS")
def bounded_column(_: Setting, noun: Noun, bounds: Bounds) -> list[Tags] | None:
    column = noun.subject
    scaled = any(size.unit not in (None, "pieces") and not size.is_money for _, size in bounds)
    if scaled or not isinstance(column, Column) or column.kind not in NUMERIC:
        return None
    return [
        {"pick": Pick(column, (float(size.value),), "in" if op == "=" else op), "bounded": size} for op, size in bounds
    ]


@stage.rule("metric|sell [to] pick", "act|sell [marker:by] pick")
def addressed_to(_: Setting) -> list[Tags]:
    return []


@stage.rule("PICK de? kind_word", "rated PICK")
def with_kind(_: Setting, pick: Pick) -> Tags:
    return {"pick": pick}


@stage.rule("PICK comma? AND|SLASH? OR? VERSUS? in? PICK")
def listed(
    _: Setting, first: Pick, joined: bool | None, either: bool | None, versus: bool | None, last: Pick
) -> Tags | None:
    if first.column is not last.column or (first.op, last.op) != ("in", "in"):
        return None
    if (first.doubtful or last.doubtful) and not (joined or either or versus):  # "in US" is not IN and US
        return None
    both = replace(first.joined(last), doubtful=first.doubtful and last.doubtful)
    return {"pick": replace(both, link="versus" if versus else "or" if either else first.link or "and")}


@stage.rule("PICK compare with|to PICK")
def compared(setting: Setting, first: Pick, last: Pick) -> Tags | None:
    return listed(setting, first, None, None, True, last)


@stage.rule("PICK NAME_PART")
def with_part_of_name(_: Setting, pick: Pick, column: Column) -> Tags | None:
    """The 会员 of 金卡会员, where the column is called 会员等级."""
    return {"pick": pick} if column is pick.column else None


@stage.rule("NAME_PART marker:by? PICK")
def after_part_of_name(_: Setting, column: Column, pick: Pick) -> Tags | None:
    """Such as "managed by Lin"."""
    return {"pick": replace(pick, doubtful=False)} if column is pick.column else None


@stage.rule("PICK NOUN")
def value_then_name(_: Setting, pick: Pick, noun: Noun) -> Tags | None:
    return {"pick": replace(pick, doubtful=False)} if noun.names(pick.column) and not noun.mark else None


@stage.rule("PICK units_ago? INTEGER counter? NOUN")
def counted_values(setting: Setting, pick: Pick, count: int, noun: Noun) -> Tags | None:
    return value_then_name(setting, pick, noun) if count == len(pick.values) else None


@stage.rule("!marker|count|top|bottom [NOUN is? PICK]")
def name_then_value(setting: Setting, noun: Noun, pick: Pick) -> Tags | None:
    return value_then_name(setting, pick, noun)


@stage.rule("!marker|count|top|bottom [NOUN is_not PICK]")
def name_is_not(_: Setting, noun: Noun, pick: Pick) -> list[Tags] | None:
    named = noun.names(pick.column) and not noun.mark
    return [{"except": True}, {"pick": replace(pick, doubtful=False)}] if named else None


@stage.rule("[from] noun de? split")
def from_the_angle(_: Setting) -> Tags:
    return {"marker": "by", "marker:by": True}


@stage.rule("split between")
def split_between(_: Setting) -> Tags:
    return {"separately": True}


@stage.rule("which_ones counter? NOUN")
def which_ones(_: Setting, noun: Noun) -> Tags:
    return {"noun": Noun(noun.subject, plural=True, mark="which")}


@stage.rule("MARKER counter|of? NOUN")
def marked(_: Setting, mark: Mark, noun: Noun) -> Tags | None:
    if noun.mark in ("periodic", "each") and mark == "by":
        return {"noun": noun}
    return None if noun.mark else {"noun": replace(noun, mark=mark)}


@stage.rule("MARKER COUNT NOUN")
def marked_and_counted(setting: Setting, mark: Mark, count: int, noun: Noun) -> list[Tags] | None:
    tags = marked(setting, mark, noun) if mark == "which" else None
    return [{"count": count}, tags] if isinstance(tags, dict) else None


@stage.rule("MARKER PICK de? NOUN")
def marked_across_value(_: Setting, mark: Mark, pick: Pick, noun: Noun) -> list[Tags] | None:
    """Such as "which gold customer"."""
    owns = isinstance(noun.subject, Table) and noun.subject.name == pick.column.table
    return [{"pick": pick}, {"noun": replace(noun, mark=mark)}] if owns and not noun.mark else None


@stage.rule("NOUN comma? and|slash|crossed|comma then? [NOUN]")
def listed_noun(_: Setting, first: Noun, noun: Noun) -> Tags | None:
    return {"noun": replace(noun, mark="by")} if first.mark in ("by", "per") and not noun.mark else None


@stage.rule("NOUN and [NOUN]")
def each_and(_: Setting, first: Noun, noun: Noun) -> Tags | None:
    return {"noun": replace(noun, mark="each")} if first.mark == "each" and not noun.mark else None


@stage.rule("!pick|noun|de [pointer NOUN]")
def pointed_at(_: Setting, noun: Noun) -> Tags | None:
    """Such as "that region" and 这些客户."""
    return None if noun.mark else {"noun": noun, "backward": True}


@stage.rule("in|of [pronoun] !noun|metric|pick")
def for_it(_: Setting) -> Tags:
    return {"theirs": True}


@stage.rule("noun [slash|crossed] noun")
def crossed(_: Setting) -> Tags:
    return {"and": True, "glue": True}
