"""Which rows a figure is about."""

from tieout.report.verify.claims.comparisons import read_comparison
from tieout.report.verify.claims.forms import Setting
from tieout.report.verify.claims.parties import Party, names_of
from tieout.report.verify.claims.reading import Reading, superlatives
from tieout.report.verify.scope import (
    CURRENT,
    HIGHEST,
    LOWEST,
    SHOWN,
    Label,
    Places,
    Scope,
    Statistic,
    inherit,
    looking_back,
    members,
    picks_rows,
    times_of,
)
from tieout.report.verify.words.tokens import any_has


def base_of_share(reading: Reading, setting: Setting) -> Party | None:
    """The whole in "35% of East's sales", and in 占华东的 35%."""
    tokens, at = reading.tokens, setting.at
    compares = any_has(tokens[at + 1 :], "rise", "fall") or any_has(setting.before, "more", "less")
    for party in reading.parties:
        holds = party is reading.attached(at) or (party.end == at - 1 and compares)
        if party.role == "reference" and holds:  # against 3% for South; 低于华南的 3%
            continue
        if party.start > at:
            between = tokens[at + 1 : party.start]
            is_base = any_has(between[:1], "of") and all(t.is_term or t.has("of", "total", "whole") for t in between)
        else:
            between = tokens[party.end : at]
            owns = any_has(between[-1:], "owns") or all(token.is_term or token.has("total") for token in between)
            is_object = any_has(tokens[setting.start : party.start], "share", "is")
            is_base = is_object and owns and not any_has(between, "share", "is")
        has_part = any(other is not party and other.role == "subject" for other in reading.parties)
        if party.role == "reference" or (is_base and (has_part or reading.context.subject not in ((), party.names))):
            return party
    return None


def own_names(reading: Reading, setting: Setting, base: Party | None) -> Scope:
    """Nearest first: what is attached to the figure, then what stands before it, then what follows."""
    attached = reading.attached(setting.at)
    before = [party for party in reversed(reading.parties) if party.start < setting.at]
    after = [party for party in reading.parties if party.start > setting.at]
    names = names_of([party for party in (attached, *before, *after) if party and party is not base])
    ranked = any(isinstance(name, Places) for name in names)
    return names if ranked or (setting.compares and picks_rows(names)) else names + superlatives(setting.around)[:1]


def subjects_of(reading: Reading, setting: Setting, own: Scope) -> list[Scope]:
    context, clause = reading.context, reading.clause
    subjects = context.subjects(own, clause)
    if context.in_sentence and picks_rows(own) and all(isinstance(name, Places | Statistic) for name in own):
        carried = context.subjects((), clause)  # East, the highest at 90
        return carried + ([(*scope, *own) for scope in carried] if reading.has("pronoun") else subjects)
    if setting.counts_rows or reading.has("rest") or any(isinstance(name, Label | Places) for name in own):
        return subjects
    for count in (reading.tokens[at] for at in reading.counts):  # "the 3 regions" are three that were named, or all
        size = count.number and count.number.value
        subjects = [*(scope for scope in subjects if len(members(scope)) == size), own]
        if count.definite or reading.has("these"):
            subjects.append((*own, SHOWN))
    return subjects


def holders_of_level(reading: Reading, setting: Setting, subjects: list[Scope]) -> list[Scope]:
    """A plain value need not be the subject's: "up from 90", "more than South's 90", "out of a total of 90"."""

    def held_by(party: Party) -> list[Scope]:
        return [inherit(looking_back(party.names), scope) for scope in subjects]

    tokens, attached, lead = reading.tokens, reading.attached(setting.at), setting.before[-1:]
    ranges = reading.has("range") or (any_has(reading.context.last, "range") and any_has(tokens[:1], "from"))
    if ranges and not attached and setting.token.number and setting.token.number.lower is None:
        ends = [inherit((end,), scope) for end in (LOWEST, HIGHEST) for scope in subjects]
        return subjects + ends if reading.subject else ends
    nearest = next((party for party in reversed(reading.parties) if setting.start <= party.start < setting.at), None)
    if nearest and nearest.role != "subject":
        between = tokens[nearest.end : setting.at]
        if all(token.is_term or token.has("owns", "of", "colon", "is") for token in between):
            return held_by(nearest)
        if len(between) == 1 and between[0].has("in", "at"):  # ahead of South at 90
            return subjects + held_by(nearest)
    undated = not any(times_of(party.names) for party in reading.parties)
    starts = any_has(lead, "from") and reading.has("to", "rise", "fall")
    if starts or any_has(lead, "versus") or (undated and any_has(setting.after[:1], "arrow")):
        return held_by(attached) if attached else [old for _, old in read_comparison(reading, subjects, 0, ()).pairs]
    moves = any_has((*setting.earlier, *tokens), "from", "rise", "fall", "arrow", "gap")
    if moves and any_has(lead, "to"):
        return [*(scope if times_of(scope) else (*scope, CURRENT) for scope in subjects), *subjects]
    if not attached and setting.is_whole and len(reading.figures) - len(reading.counts) > 1:
        return [*map(times_of, subjects), *subjects, *[()] * any_has(lead, "of")]
    return subjects
