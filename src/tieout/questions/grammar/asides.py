"""Words that are mere manners in most places, and change the question in some."""

from tieout.questions.grammar.rules import Setting, Stage
from tieout.questions.phrases import Tags

stage = Stage()


@stage.rule(
    "[aside] de !noun|piece",
    "[aside] !de|noun|piece",
    "[modal] !outdoes|comparator|movement|sell|buy|spend|act|through|having|there_are",
    "again comma? [but]",
    "[but] only|except|marker:by|instead|undivided",
    "edge [but] in|what_about",
    "[marker:by] direction",
    "[pronoun] filter_word",
    "marker [sell] noun",
    "marker [various] noun",
    "recent [units_ago:0|dash] integer",
    "recent integer [dash] unit",
)
def idle(_: Setting) -> list[Tags]:
    """Not in 公司客户, 能不能超过去年 or "every month but March"."""
    return []


@stage.rule("edge [correction] comma|instead")
def correction(_: Setting) -> Tags:
    return {"instead": True}


@stage.rule("METRIC marker [METRIC] noun")
def own_kind(_: Setting, metric: str, again: str) -> list[Tags] | None:
    """The "sales" of "revenue by sales channel"."""
    return [] if metric == again else None


@stage.rule("[which_number] month_mark|day_number")
def which(_: Setting) -> Tags:
    """几月 asks which, and 几天 how many."""
    return {"marker": "which", "marker:which": True}


@stage.rule("edge [and] in")
def and_for(_: Setting) -> Tags:
    return {"what_about": True}


@stage.rule("marker:all|marker:each noun [but]")
def all_but(_: Setting) -> Tags:
    return {"except": True}
