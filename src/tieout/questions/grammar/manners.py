"""Filler is dropped before the grammar runs. These rules keep a word that means something where it stands."""

from tieout.questions.grammar.rules import Setting, Stage
from tieout.questions.phrases import Tags

stage = Stage()


@stage.rule(
    "in|from [thing]",
    "[speaker] !filler|wish|modal|only|also|again|instead|help",
    "!edge|filler|comma|stop|then|and|also|again|only|but|correction|modal|aside [wish] !marker:by|split|undivided",
    "pick de? [belonging]",
    "noun [alike]",
    "!be|pick|article metric [alike]",
)
def meant(_: Setting) -> Tags:
    """So in "revenue for print", 我卖了多少, 本月需要多少, 林一所在城市 and "drinks like Cold Brew"."""
    return {"beyond": True}


@stage.rule("edge [be] pronoun only|except? pick", "edge [is|except] only? pick de? yes_no")
def about_the_answer(_: Setting) -> Tags:
    """Questions such as "is that online?" and 不含外卖吗 ask what the last answer covered."""
    return {"beyond": True}


@stage.rule("integer counter? [whole]", "recent [whole]")
def complete(_: Setting) -> Tags:
    """Three calendar months do not end today."""
    return {"complete": True}


@stage.rule("!be|having|filler [there] !be|having", "!pick|noun|filler [yonder]")
def that_place(_: Setting) -> Tags:
    return {"theirs": True, "backward": True}
