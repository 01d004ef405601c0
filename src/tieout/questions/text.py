"""Normalizes spelling, and splits a question into atoms: the smallest pieces that a word can be made of."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

LETTER = r"[^\W\d_\u3400-\u9fff]"
DATE = r"(?:19|20)\d\d(?:[-/]\d\d?(?:[-/]\d\d?)?|\.\d\d?\.\d\d?|\.[01]\d)(?!\d)"
NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?"

_ATOM = re.compile(rf"{DATE}|{NUMBER}|{LETTER}+|\S")
_HYPHEN = re.compile(rf"-(?<={LETTER}-)(?={LETTER})")
_NEEDLESS_SPACE = re.compile(rf" (?!(?<={LETTER} ){LETTER}|(?<=\d )\d)")
_SAME = {"_": " ", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "\u200b": " ", "\ufeff": " "}
_TRADITIONAL_AND_SIMPLIFIED = """
個个 這这 為为 們们 來来 幾几 麼么 嗎吗 與与 對对 較较 環环 長长 減减 漲涨 總总 計计 過过 於于 後后 從从 開开
間间 內内 週周 號号 萬万 億亿 兩两 數数 額额 銷销 單单 訂订 戶户 區区 産产 產产 類类 營营 價价 門门 線线 東东
華华 請请 幫帮 給给 謝谢 詢询 統统 趨趋 勢势 佔占 據据 詳详 細细 別别 換换 還还 沒没 會会 員员 級级 狀状 態态
購购 買买 賣卖 費费 問问 顯显 現现 當当 歷历 況况 達达 滿满 變变 樣样 錢钱 塊块 組组 維维 層层 匯汇 僅仅 說说
讓让 該该 經经 註注 冊册 負负 責责 結结 報报 圖图 機机 電电 廣广 測测 試试 賬账 帳账 煩烦 誰谁 時时 業业
"""
_REPLACEMENTS = _SAME | {pair[0]: pair[1] for pair in _TRADITIONAL_AND_SIMPLIFIED.split()}
_VARIANT = re.compile(f"[{''.join(_REPLACEMENTS)}]")


@dataclass(frozen=True, slots=True)
class Atom:
    """A Chinese character, a run of letters, a number, a date or a symbol, with its place in the question."""

    text: str
    start: int
    end: int
    separator: str
    """What stands between it and the atom before it in a key."""


def keys(names: Sequence[str]) -> list[str]:
    """What each name is looked up by. They are normalized as one text, which is many times faster than one by one."""
    if not names:
        return []
    folded = _fold("\0".join(name.replace("\0", " ") for name in names))
    return _NEEDLESS_SPACE.sub("", " ".join(_HYPHEN.sub(" ", folded).split())).split("\0")


def key(name: str) -> str:
    return keys([name])[0]


def atoms(question: str) -> list[Atom]:
    """Atoms whose separators and texts, put end to end, spell the key of the words that they cover."""
    pieces = [_fold(character) for character in question]
    places = [place for place, piece in enumerate(pieces) for _ in piece]
    folded = _HYPHEN.sub(" ", "".join(pieces))
    found, last = [], None
    for match in _ATOM.finditer(folded):
        apart = last is not None and last.end() < match.start()
        separator = " " if last and apart and not _NEEDLESS_SPACE.search(f"{last[0][-1]} {match[0][0]}") else ""
        found.append(Atom(match[0], places[match.start()], places[match.end() - 1] + 1, separator))
        last = match
    return found


def _fold(text: str) -> str:
    return _VARIANT.sub(lambda match: _REPLACEMENTS[match[0]], unicodedata.normalize("NFKC", text).casefold())
