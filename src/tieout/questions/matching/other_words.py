"""What a word means when it is none of the project's own: the names that the glossary says it is another word for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, takewhile

from tieout.catalog import Column, Table
from tieout.language.nouns import singular
from tieout.language.scripts import Language, script_of
from tieout.project.kinds import TEMPORAL
from tieout.questions.context import ProjectView
from tieout.questions.glossary import Terms, meanings, mentions, section_of, without_ending
from tieout.questions.implied import kinds_of, side_called
from tieout.questions.lexicon import Index, Lexicon, Sense, words_for
from tieout.questions.matching.flags import flag_entries, without_opening
from tieout.questions.matching.name_parts import NameParts
from tieout.questions.matching.scattered import scattered_names
from tieout.questions.matching.short_values import values_called
from tieout.questions.matching.stand_ins import stand_ins
from tieout.questions.matching.verbs import Verbs, event_names, stem_of
from tieout.questions.measures import Measure
from tieout.questions.messages import say
from tieout.questions.phrases import NounPhrase, Phrase, SegmentPhrase, ValuePhrase, is_table
from tieout.questions.text import atoms, key
from tieout.questions.tokenizer import WEAK, split_words
from tieout.questions.words import classes_of, classes_that_are, forms, group

MAX_ATOMS = 10
YIELDING = classes_that_are("weak", "yielding")
SALE_DATES = (("purchase",), ("purchased",), ("sold",))
GENDERS = {"m": "male", "f": "female"}

Entries = Iterator[tuple[Terms, Sense]]


class OtherWords:
    def __init__(self, project: ProjectView) -> None:
        self._project, self._lexicon, self._implied = project, project.lexicon, project.implied
        self._named = names = [*self._names(), *self._keys()]
        flags, dates = list(self._flag_entries()), list(self._dates())
        nouns = [(terms, sense) for terms, sense in names if isinstance(sense.phrase, NounPhrase)]
        self._whole = _index([*names, *self._values(), *flags, *dates, *self._places(), *self._staff()])
        self._flags = _index(flags)
        self._verbs = Verbs(project, [*flags, *dates], nouns)
        self._masked = _index(self._masked_columns())

    def senses_in(self, question: str, known: Lexicon) -> Index:
        """For each run of the question's words that names something only in this way."""
        found, is_all_capitals = {}, question.isupper() or question.istitle()
        for spelling, start, end in _runs(question):
            senses = self._senses(spelling) or self._negated(spelling) or self._unfinished(spelling)
            verbs = self._verbs.senses(spelling, senses, question[:start], question[end:])
            senses = [*senses, *self._plain_values(spelling), *verbs]
            senses += [Sense(None, "plain_verb")] if spelling in forms("plain_verb") else []
            # A capital marks a name only where the sentence gives no other reason for it.
            is_capitalized = start > 0 and question[start].isupper() and not is_all_capitals
            senses = senses or list(map(Sense, values_called(spelling, self._lexicon, is_capitalized=is_capitalized)))
            if senses:
                found[spelling] = list(dict.fromkeys([*known.senses.get(spelling, ()), *senses]))
        return found

    def parts_in(self, question: str, known: Lexicon) -> Index:
        """For each run of words that names nothing yet, the names that it is a part of."""
        found = {
            word: [_as_typed(each.sense, word) for each in self._parts.matches(word) if each.is_sure]
            or self._rows_called(word)
            for word in _unnamed(question, known)
        }
        return {word: [*dict.fromkeys([*known.senses.get(word, ()), *new])] for word, new in found.items() if new}

    def scattered_in(self, question: str, known: Lexicon) -> Index:
        """For the words that the grammar could do without, or knows only as units."""
        runs = (word.key for word in split_words(question, known) if not known.stored_values(word.key))
        free = (word for word in runs if not any(each.phrase for each in known.senses.get(word, ())))
        words = [word for word in free if classes_of(word) <= YIELDING]
        found = scattered_names(words, self._implied.totals())
        is_named = any(senses[0].phrase for senses in found.values())
        sides = ((word, side_called(word)) for word, _, _ in _runs(question) if not known.knows(word))
        found |= {word: [Sense(None, "side_word", side)] for word, side in sides if side}
        return {word: senses for word, senses in found.items() if is_named or not known.knows(word)}

    def owned_in(self, question: str, known: Lexicon) -> Index:
        """The "category" of "expenses by category" is the expense category, though items have a category too."""
        named = {word: [each.phrase for each in known.senses.get(word, ())] for word, _, _ in _runs(question)}
        phrases = (each for own in named.values() for each in own)
        tables = {each.table for each in phrases if isinstance(each, Measure | NounPhrase)}
        kinds = sorted({kind for table in tables for kind in kinds_of(self._project.catalog.tables[table])})
        found: Index = {}
        for word in (word for word, own in named.items() if own and all(isinstance(each, NounPhrase) for each in own)):
            senses = dict.fromkeys(_under(self._whole, ((kind, *terms) for kind in kinds for terms in meanings(word))))
            found[word] = [_as_typed(each, word) for each in senses if isinstance(each.phrase, NounPhrase)]
        return {word: senses for word, senses in found.items() if senses}

    def _rows_called(self, word: str) -> list[Sense]:
        """The "bookings" of a sheet whose rows have a Book number."""
        stems = {stem_of(terms[0]) for terms in meanings(word) if not terms[1:] and section_of(terms[0]) == "records"}
        sheets = (self._project.catalog.tables.get(name) for name in self._project.catalog.project.data_files)
        own = (each for each in sheets if each and not stems.isdisjoint(map(stem_of, kinds_of(each))))
        return [_as_typed(Sense(NounPhrase(table)), word) for table in own]

    def guesses_in(self, question: str, known: Lexicon) -> Index:
        """For each run of words that names nothing yet, what it may stand for."""
        found = {}
        for word in _unnamed(question, known):
            parts = [each.sense for each in self._parts.matches(word)]
            if senses := parts or ([] if known.knows(word) else stand_ins(word, self._project)):
                found[word] = [_as_typed(each, word) for each in senses]
        return found

    @cached_property
    def _parts(self) -> NameParts:
        return NameParts(self._named, self._project.catalog)

    def _plain_values(self, word: str) -> list[Sense]:
        """A category such as Tables, Single or Same Day, whose word the grammar could do nothing with."""
        classes = classes_of(word)
        if not (classes and word[1:] and classes <= YIELDING and classes.isdisjoint(classes_that_are("never_a_value"))):
            return []
        return [Sense(each) for each in self._lexicon.stored_values(word) if self._lexicon.has_few_values(each.column)]

    def _unfinished(self, word: str) -> list[Sense]:
        """With no status to say so, the "open" issues are those that have no date of closing."""
        if word not in forms("unfinished") or self._lexicon.stored_values(word) or self._whole.get(("status",)):
            return []
        return self._not_yet(_under(self._whole, zip(sorted(group("endings")))))

    def _not_yet(self, senses: list[Sense]) -> list[Sense]:
        dates = (str(each.grade) for each in senses if each.word_class == "event")
        return [Sense(lacking) for ref in dates if (lacking := self._project.not_yet(ref))]

    def _negated(self, word: str) -> list[Sense]:
        """未回款 and "unpaid", of a flag or of one of two values. Of more values, it is not clear which it means."""
        rests = (word.removeprefix(prefix) for prefix in forms("negative") if word.startswith(prefix))
        if self._lexicon.knows(word) and not (classes_of(word) and classes_of(word) <= WEAK):
            return []
        for rest in (each for each in rests if each[1:]):
            ways = [without_opening(terms) for terms in meanings(rest)]
            named = _under(self._whole, ways)
            flags = [sense.phrase for sense in _under(self._flags, ways)]
            values = [each.phrase for each in named if isinstance(each.phrase, ValuePhrase)]
            sides = [each for each in values if each in flags or self._lexicon.has_two_values(each.column)]
            if sides:
                return [Sense(replace(each, excluded=True)) for each in sides if each.op == "in"]
            if not values and (lacking := self._not_yet(named)):
                return lacking
        return []

    def _senses(self, word: str) -> list[Sense]:
        """A table or a metric that has the name comes first, then a metric that it implies."""
        common, own = classes_of(word), [sense.phrase for sense in self._lexicon.senses.get(word, ())]
        is_needed = not common <= YIELDING
        if meanings(word) == [("amount",)] and any(isinstance(each, Measure) for each in own):
            return [Sense(each) for each in self._implied.amounts]  # one sheet's header is any sheet's word
        if is_needed and common & {"deal", "buy", "sell", "shopped"}:
            ways = [*meanings(word), *(SALE_DATES if common & {"buy", "sell"} else ())]
            return [each for each in _under(self._whole, ways) if each.word_class == "event"]
        if is_needed or word.startswith(forms("summed")) or any(isinstance(each, Measure) for each in own):
            return []
        ways = [terms for terms in meanings(word) if terms not in (("amount",), ("plain",))]
        whole = _under(self._whole, ways)
        whole += _under(self._flags, (terms[1:] for terms in ways if terms[:1] in (("已",), ("有",))))
        kind = "headcount" if ("headcount",) in ways else None
        implied = [] if common else [Sense(each, kind) for terms in ways for each in self._implied.meant_by(terms)]
        tables = [sense for sense in whole if is_table(sense.phrase)]
        is_named = any(isinstance(sense.phrase, Measure) for sense in whole)
        senses = (tables and [each for each in whole if not isinstance(each.phrase, Measure)]) or (
            whole if is_named else implied or whole
        )
        if ("payment",) in ways and implied and not tables:
            senses += [Sense(NounPhrase(each.phrase.rows)) for each in implied if isinstance(each.phrase, Measure)]
        if word in (*forms("paid"), *forms("collected")) and not (tables and script_of(word) == "zh"):
            paid = [*self._implied.amounts_of("payment"), *(self._implied.spending if word in forms("paid") else [])]
            senses = [
                *(each for each in senses if not is_table(each.phrase)),
                *map(Sense, paid),
                Sense(None, "paying", "received" if word in forms("collected") else True),
            ]
        if any(isinstance(each, NounPhrase) for each in own):  # a flag's name also stands for its being set
            is_column = not any(map(is_table, own))
            flags = _under(self._flags, ways)
            senses = [
                each
                for each in senses
                if each in flags or (is_column and (isinstance(each.phrase, ValuePhrase) or each in tables))
            ]
        values = (*self._lexicon.stored_values(word), *own)
        known = {each.column for each in values if isinstance(each, ValuePhrase) and not each.doubtful}
        senses = [each for each in senses if not (isinstance(each.phrase, ValuePhrase) and each.phrase.column in known)]
        if not (senses or own or values or common):
            return _under(self._masked, ways)[:1]
        return [_as_typed(sense, word) for sense in senses]

    def _names(self) -> Entries:
        for word, sense in self._lexicon.declared:
            if isinstance(sense.phrase, NounPhrase):
                ways = meanings(word)  # a column of items holds no lines
                own = (terms for terms in ways if sense.phrase.is_table or not ways[1:] or terms != ("line",))
                yield from ((terms, Sense(NounPhrase(sense.phrase.subject))) for terms in own)
            elif sense.phrase:
                # An average that a project calls "spend" is not what is meant by expenses.
                ways = meanings(word)
                is_money = any(section_of(term) == "money" for terms in ways for term in terms[-1:])
                if not (is_money and isinstance(sense.phrase, Measure) and sense.phrase.is_average):
                    yield from ((terms, sense) for terms in ways)

    def _values(self) -> Entries:
        """Stored values of categories."""
        for column, values in self._lexicon.categories():
            is_gender, is_status = ("gender",) in meanings(column.name), "status" in mentions([column.name])
            prefixes = _prefixes(values) if is_status else ()
            for value in values:
                word = GENDERS.get(value.casefold(), value) if is_gender else value
                is_word = len(word) > 1 or is_gender
                ways = [*meanings(word), *(each[1:] for each in meanings(word) if each[1:] and each[0] in prefixes)]
                yield from ((terms, Sense(ValuePhrase(column, (value,)))) for terms in ways if is_word)
            yield from _states_of_several(column, values) if is_status else ()

    def _places(self) -> Entries:
        """A column of provinces or of cities, whatever it is called."""
        for column, values in self._lexicon.categories():
            if all(value.endswith(forms("province") + forms("city")) for value in values) and values[1:]:
                provinces = sum(value.endswith(forms("province")) for value in values)
                if not provinces or provinces * 2 > len(values):
                    yield ("province" if provinces else "city",), Sense(NounPhrase(column))

    def _staff(self) -> Entries:
        """Where records have both a user and a customer, the user is on the staff. Other users may not be."""
        catalog, joins = self._project.catalog, self._project.joins
        kinds = {table.name: kinds_of(table) for table in catalog.tables.values()}
        users, served = (
            {name for name, own in kinds.items() if own & wanted} for wanted in ({"user"}, {"customer", "contact"})
        )
        staff = [name for name, own in kinds.items() if "employee" in own and not catalog.tables[name].base]
        if len(staff) == 1:
            sense = Sense(NounPhrase(catalog.tables[staff[0]]), "key_of", f"{staff[0]}.staff")
            named = mentions(name for table in catalog.tables.values() for name in (table.name, *table.columns))
            yield from (((term,), sense) for term in sorted(group("roles")) if term not in named)
        is_linked = any({join.many, join.one} <= users | served for join in catalog.joins)
        if len(users) != 1 or is_linked or not mentions(catalog.tables).isdisjoint(group("staff")):
            return
        [name] = users
        if any(join.many == name and "department" in kinds[join.one] for join in catalog.joins):
            yield ("employee",), Sense(NounPhrase(catalog.tables[name]))
        if any(name in (reached := joins.reachable(each)) and served.intersection(reached) for each in kinds):
            sense = Sense(NounPhrase(catalog.tables[name]), "key_of", f"{name}.staff")
            yield from (((term,), sense) for term in group("staff"))

    def _flag_entries(self) -> Entries:
        stored = dict(self._lexicon.categories())
        for column in self._lexicon.columns:
            yield from ((terms, Sense(is_set)) for terms, is_set in flag_entries(column, stored.get(column, ())))

    def _keys(self) -> Entries:
        """The "support rep" of SupportRepId, which points at the employees."""
        for word, sense in self._lexicon.key_names():
            own = kinds_of(self._project.catalog.tables[sense.phrase.table]) if is_table(sense.phrase) else ()
            for terms in meanings(word):
                if terms[1:] and terms[-1] in own and set(map(section_of, terms)) == {"people"}:  # owner_user_id
                    yield terms[:1], sense
                if terms and (terms[1:] or terms[0] not in own):
                    yield terms, sense

    def _masked_columns(self) -> Entries:
        """They cannot be asked for, but the asker is told why."""
        columns = (each for table in self._project.catalog.tables.values() for each in table.columns.values())
        for column in (each for each in columns if each.spec.mask):
            for terms in (terms for word in words_for(column.name, column.spec) for terms in meanings(word)):
                yield tuple(term for term in without_ending(terms) if term != "plain"), Sense(None, "masked")

    def _dates(self) -> Entries:
        for table in (each for each in self._project.catalog.tables.values() if not each.base):
            for column in (each for each in table.columns.values() if each.kind in TEMPORAL and not each.spec.mask):
                yield from ((terms, Sense(None, "event", column.ref)) for terms in event_names(column, table))


def _states_of_several(column: Column, values: Sequence[str]) -> Entries:
    """Both cancelled_by_guest and cancelled_by_hotel are "cancelled", where no value is just that."""
    groups = defaultdict(list)
    for value in values:
        first, *rest = meanings(value)[0] or ("",)
        groups[first].append(value if rest[:1] == ["by"] else "")
    for state, own in groups.items():
        if section_of(state) == "states" and all(own):
            yield (state,), Sense(ValuePhrase(column, tuple(own)))


def _runs(question: str) -> Iterator[tuple[str, int, int]]:
    """The key of each run of words, with its start and its end."""
    parts = atoms(question)
    for first in range(len(parts)):
        spelling = ""
        for part in takewhile(lambda part: part.text.isalpha(), parts[first : first + MAX_ATOMS]):
            spelling += part.separator + part.text if spelling else part.text
            yield spelling, parts[first].start, part.end


def _unnamed(question: str, known: Lexicon) -> Iterator[str]:
    """The runs of words that are no metric, noun or stored value, and that the grammar can do without."""
    for word, _, _ in _runs(question):
        own = (each.phrase for each in known.senses.get(word, ()))  # a "Commission %" is not the commission
        is_named = any(
            isinstance(each, Measure) or (isinstance(each, NounPhrase) and not each.is_number) for each in own
        )
        spare = WEAK | {"act"} if word.endswith("ed") else YIELDING - WEAK
        if classes_of(word) <= spare and not (is_named or known.stored_values(word)):
            yield word


def how_read(words: Mapping[str, Phrase], language: Language) -> str | None:
    """A sentence for the report. It leaves out the words that differ from a name only in how they are written."""
    names = {typed: name for typed, phrase in words.items() if (name := _name_of(phrase, language))}
    parts = [
        say("label.read_as", language, typed=typed, name=name)
        for typed, name in names.items()
        if singular(key(typed)) != singular(key(name))
    ]
    return say("label.words_read", language, words=say("label.comma", language).join(parts)) if parts else None


def _name_of(phrase: Phrase, language: Language) -> str | None:
    match phrase:
        case Measure():
            return phrase.spec.display(phrase.name, language)
        case NounPhrase(subject=Table() | Column() as subject):
            return subject.display(language)
        case ValuePhrase(column=column, op="is_null"):
            return say("label.empty", language, name=column.display(language))
        case ValuePhrase(column=column, op=op, values=values):
            return f"{column.display(language)} {'≠' if phrase.excluded else '=' if op == 'in' else op} {values[0]}"
        case SegmentPhrase():
            return phrase.name
    return None


def _as_typed(sense: Sense, word: str) -> Sense:
    """The glossary ignores number, but "a refund" is not the sum of refunds."""
    is_plural = singular(word) != word
    if isinstance(sense.phrase, NounPhrase):
        return sense._replace(phrase=replace(sense.phrase, plural=is_plural, mark=None))
    is_one = word.isascii() and not is_plural and not any(section_of(term) == "figures" for term in mentions([word]))
    is_short = isinstance(sense.phrase, Measure) and is_one and " " not in word
    return Sense(sense.phrase, "short_name") if is_short else sense


def _prefixes(values: Iterable[str]) -> set[str]:
    """The words that begin the names of several values, and mean nothing: the wc of wc-completed."""
    unknown = (takewhile(lambda term: not section_of(term), meanings(name)[0][:-1]) for name in values)
    return {term for term, count in Counter(chain(*unknown)).items() if count > 1 and term.isascii()}


def _under(index: Mapping[Terms, list[Sense]], ways: Iterable[Terms]) -> list[Sense]:
    return [sense for terms in ways for sense in index.get(terms, ())]


def _index(entries: Iterable[tuple[Terms, Sense]]) -> dict[Terms, list[Sense]]:
    index = defaultdict(list)
    for terms, sense in entries:
        index[terms].append(sense)
    return index
