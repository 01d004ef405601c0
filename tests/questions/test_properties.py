import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.questions.cafe import TODAY, VALUES, cases, converse
from tests.questions.notation import written
from tieout.questions import Ambiguous, NotUnderstood, Understood
from tieout.questions.text import atoms, key
from tieout.questions.words import common_words

ANSWERED = [question for question, reading in cases() if not re.search(r"^no$|^only | OR ", reading)]
UNKNOWN = ["evening", "zorp", "晚上", "魑魅", "median", "§"]
PARTS = [
    {"takings": "takings", "营业额": "takings", "cups": "cups_sold", "单均价": "spend"},
    {"last month": "2024-04", "in Q1": "2024-01..2024-03", "去年": "2023", "昨天": "2024-05-21"},
    {"by district": "by districts", "按套餐": "by plan", "各店铺": "by shops"},
    {"for delivery": "service=delivery", "堂食": "service=dine_in", "excluding takeaway": "service!=takeaway"},
]
NAMES = [
    "takings",
    "单量",
    "void rate",
    "作废",
    "入会",
    "shops",
    "小票",
    "会员",
    "seats",
    "沿河",
    "大单",
    "咖啡节",
    "员工饮品",
]
NUMBERS = ["0", "1", "3", "12", "31", "2023", "1900", "9999", "2.29", "2024-02-30", "十", "1e9", "9" * 40]
WORDS = st.one_of(
    st.sampled_from(sorted(common_words())),
    st.sampled_from([*NAMES, *(values[0] for values in VALUES.values())]),
    st.sampled_from(NUMBERS),
)


@settings(max_examples=400)
@given(st.sampled_from(ANSWERED), st.sampled_from(UNKNOWN), st.data())
def test_an_unknown_word_is_never_dropped(reader, turns, word, data):
    earlier, joint, question = turns.rpartition(" // ")
    at = data.draw(st.sampled_from([0, *(atom.end for atom in atoms(question))]))
    outcome = converse(reader, f"{earlier}{joint}{question[:at]} {word} {question[at:]}")
    assert isinstance(outcome, NotUnderstood)


@settings(max_examples=200)
@given(st.tuples(*(st.sampled_from(list(part.items())) for part in PARTS)), st.sampled_from([" ", ", "]), st.data())
def test_parts_mean_the_same_in_any_order(reader, parts, joint, data):
    question = joint.join(words for words, _ in data.draw(st.permutations(parts)))
    assert written(reader.read(question, TODAY)) == "; ".join(meaning for _, meaning in parts)


@given(st.sampled_from([question for question in ANSWERED if not question.startswith("voucher")]))
def test_full_width_characters_mean_the_same(reader, turns):
    earlier, joint, question = turns.rpartition(" // ")
    wide = "".join(chr(ord(letter) + 0xFEE0) if letter in "0123456789,?%" else letter for letter in question)
    assert converse(reader, earlier + joint + wide) == converse(reader, turns)


@settings(max_examples=600)
@given(st.sampled_from(ANSWERED), st.lists(WORDS, max_size=6), st.data())
def test_no_mix_of_known_words_crashes(reader, turns, words, data):
    previous = converse(reader, turns).query
    parts = [*words, *data.draw(st.sampled_from(ANSWERED)).split()]
    outcome = reader.read(
        " ".join(data.draw(st.permutations(parts))), TODAY, data.draw(st.sampled_from([None, previous]))
    )
    assert isinstance(outcome, Understood | Ambiguous) or outcome.words or outcome.reason


@given(st.text(max_size=40))
def test_no_text_crashes(reader, text):
    outcome = reader.read(text, TODAY)
    assert isinstance(outcome, Understood | Ambiguous) or outcome.words or outcome.reason
    assert len(reader.complete(text)) <= 8


@given(st.text("aZ 1.-_中Ａ'", max_size=12))
def test_a_name_is_spelt_alike_as_a_key_and_in_a_question(name):
    assert "".join(atom.separator + atom.text for atom in atoms(name)) == key(name)
