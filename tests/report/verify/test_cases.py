"""Each line of cases/*.txt, against the results that the `==` line above it names.

In `{true;false;false}` the first choice makes the line true, and any other one makes it false. A line with no choices
starts with `+` if it is true, and with `-` if it is false. The lines of misjudged.txt are strict expected failures.
"""

import re
from pathlib import Path

import pytest

CHOICES = re.compile(r"\{(.*?)\}")


def read_cases():
    for file in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            if line.startswith("=="):
                results = line.split()[1:]
            elif not line.startswith("# "):
                marks = [pytest.mark.xfail(strict=True)] if file.stem == "misjudged" else []
                yield pytest.param(results, line.replace("\\n", "\n"), id=f"{file.stem}:{number}", marks=marks)


def statements(line):
    if not CHOICES.search(line):
        yield line[2:], {"+": True, "-": False}[line[0]]
        return
    yield first_choices(line), True
    for choice in CHOICES.finditer(line):
        for wrong in choice[1].split(";")[1:]:
            yield first_choices(line[: choice.start()] + wrong + line[choice.end() :]), False


def first_choices(line):
    return CHOICES.sub(lambda choice: choice[1].split(";")[0], line)


@pytest.mark.parametrize(("results", "line"), list(read_cases()))
def test_true_statements_pass_and_false_ones_are_stopped(cafe, results, line):
    for text, is_true in statements(line):
        verdict = cafe.verify(text, *results)
        assert verdict.ok == is_true, (text, [(each.text, each.formula, each.reason) for each in verdict.figures])
