"""Words become phrases, stage by stage."""

from collections.abc import Sequence

from tieout.questions.grammar import amounts, asides, cuts, dates, manners, spans
from tieout.questions.grammar.rules import Setting
from tieout.questions.phrases import Token

STAGES = (asides.stage, dates.stage, spans.stage, amounts.stage, cuts.stage)


def parse(tokens: Sequence[Token], setting: Setting) -> list[Token]:
    phrases = [token for token in manners.stage.apply(tokens, setting) if not token.has("filler")]
    for stage in STAGES:
        phrases = stage.apply(phrases, setting)
    return phrases
