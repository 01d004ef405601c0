import pytest

from tests.questions.cafe import cases, converse
from tests.questions.notation import written


@pytest.mark.parametrize(("question", "reading"), cases(), ids=[question for question, _ in cases()])
def test_reading(reader, question, reading):
    assert written(converse(reader, question)) == reading


@pytest.mark.parametrize(("question", "reading"), cases("cases/gym"), ids=[text for text, _ in cases("cases/gym")])
def test_reading_with_kinds_of_metric_and_roles(gym_reader, question, reading):
    assert written(converse(gym_reader, question)) == reading
