"""Text, wrapped for the terminal."""

import pytest
from rich.cells import cell_len
from rich.console import Console

from tieout.interfaces.cli.terminal import WrappedText, text

ANSWER = "2026 年 12 月，销售额合计 1,044,204.70 元（约 104.42 万元）。线上最高（593,046.00 元），占 56.79%。"


@pytest.mark.parametrize("width", range(24, 100, 7))
def test_chinese_fills_its_lines_and_no_figure_is_parted_from_its_unit(width):
    console = Console(width=width)
    with console.capture() as captured:
        console.print(WrappedText(text(ANSWER)))
    lines = captured.get().splitlines()
    assert "".join(lines).replace(" ", "") == ANSWER.replace(" ", "")
    assert all(width - 21 < cell_len(line) <= width for line in lines[:-1])
    assert not any(line[0] in "万元年月，。）" for line in lines)
