import pytest

from tests.questions.cafe import cases, converse
from tests.questions.notation import written


@pytest.mark.parametrize(("question", "reading"), cases(), ids=[question for question, _ in cases()])
def test_reading(reader, question, reading):
    assert written(converse(reader, question)) == reading
