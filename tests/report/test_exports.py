"""The four exports, read back by other programs' parsers. The reviews hold text that tries to be markup."""

import csv
import io
import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from tieout.errors import Refusal
from tieout.report import Display
from tieout.report.export import MEDIA_TYPES, ExportTable, format_of, write_report

FORMULA = '=HYPERLINK("http://example.com","x")'
SCRIPT = "<script>alert(1)</script></svg>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text)


def export(report, file_format):
    file = io.BytesIO()
    write_report(report, [ExportTable(section) for section in report.sections], file_format, file)
    return file.getvalue()


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def first_sheet(report):
    return [list(row) for row in load_workbook(io.BytesIO(export(report, "xlsx"))).worksheets[0].values]


def test_a_files_ending_names_its_format():
    assert [format_of(Path(f"报告.{ending.upper()}")) for ending in MEDIA_TYPES] == list(MEDIA_TYPES)
    with pytest.raises(Refusal, match=r"\.csv, \.xlsx, \.md, \.html"):
        format_of(Path("report.pdf"))


def test_csv_keeps_ids_and_negative_numbers_and_disarms_formulas(cafe):
    content = export(cafe.write("reviews"), "csv")
    header, first, second, *_ = read_csv(content)
    assert header == ["Id", "Body", "Phone", "Stars"]
    assert first == ["1234567890123456789", "'" + FORMULA, "138****1111", "5"]
    assert second[3] == "-4"


def test_csv_holds_every_section(cafe):
    rows = read_csv(export(cafe.write("by_year", "freight", titles=["", "=Freight"]), "csv"))
    assert rows[3:] == [[], ["'=Freight"], ["Carriers", "Parcels", "Late parcels"], ["3", "49200", "2890"]]


def test_xlsx_keeps_long_ids_and_holds_no_formula_or_link(cafe):
    report = cafe.write("reviews")
    assert first_sheet(report)[1] == ["1234567890123456789", FORMULA, "138****1111", 5]
    with zipfile.ZipFile(io.BytesIO(export(report, "xlsx"))) as book:
        sheets = [book.read(name).decode() for name in book.namelist() if "worksheets/sheet" in name]
    assert len(sheets) == 2
    assert not any(re.search("<f[ >]|<hyperlink", sheet) for sheet in sheets)


def test_xlsx_numbers_are_unrounded_and_in_the_unit_of_their_heading(cafe):
    header, first, *_ = first_sheet(cafe.write("shares", language="zh", display=Display(money_scale="wan")))
    assert header == ["城市", "销售额（万元）", "销售额占比"]
    assert first == ["杭州", pytest.approx(38.79883), pytest.approx(387988.3 / 849564.2)]


def test_markdown_renders_stored_text_as_text(cafe):
    text = export(cafe.write("reviews", titles=["*Reviews* <b>"]), "md").decode()
    page = Page(MarkdownIt("commonmark").enable("table").render(text))
    assert page.tags == {"h1", "h2", "p", "table", "thead", "tbody", "tr", "th", "td", "pre", "code", "ul", "li"}
    assert {SCRIPT, "{stars[1]} | *b* [a](http://example.com)", "*Reviews* <b>"} <= set(page.texts)


def test_html_is_one_inert_file_whose_figures_link_to_their_cells(cafe):
    report = cafe.write("review_stars", "compared", titles=[SCRIPT])
    page = Page(export(report, "html").decode())
    assert "svg" in page.tags
    assert not page.tags & {"script", "link", "img", "image", "iframe"}
    assert SCRIPT in page.texts
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert len(links) >= len(report.figures)
    assert set(links) <= {f"#{value}" for name, value in page.attributes if name == "id"}


def test_xlsx_refuses_a_text_that_excel_would_cut_short(cafe):
    report = cafe.reporter.write("A question", "en", [cafe.run(f"SELECT name || '{'x' * 32_767}' AS long FROM drinks")])
    with pytest.raises(Refusal, match="32,767 characters"):
        export(report, "xlsx")
