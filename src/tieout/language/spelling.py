"""Which spellings count as the same word: the key that they share, and the ways to write one."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, product

LETTER = r"[^\W\d_\u3400-\u9fff]"
HYPHEN = re.compile(rf"-(?<={LETTER}-)(?={LETTER})")
NEEDLESS_SPACE = re.compile(rf" (?!(?<={LETTER} ){LETTER}|(?<=\d )\d)")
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
_TO_TRADITIONAL = str.maketrans({pair[1]: pair[0] for pair in _TRADITIONAL_AND_SIMPLIFIED.split()})
_TO_WIDE_BRACKETS = str.maketrans("()", "（）")
_GAP = re.compile(rf"(?<=\w)[ _]+(?=\w)|{HYPHEN.pattern}")
_MAX_MIXTURES = 9


def keys(names: Sequence[str]) -> list[str]:
    """What each name is looked up by. They are normalized as one text, which is many times faster than one by one."""
    if not names:
        return []
    folded = fold("\0".join(name.replace("\0", " ") for name in names))
    return NEEDLESS_SPACE.sub("", " ".join(HYPHEN.sub(" ", folded).split())).split("\0")


def fold(text: str) -> str:
    return _VARIANT.sub(lambda match: _REPLACEMENTS[match[0]], unicodedata.normalize("NFKC", text).casefold())


def spellings(text: str) -> list[str]:
    """The text, then other ways to write its key: in each usual case, with each separator, and in either script."""
    plain = fold(text).strip()
    scripts = [text.strip(" "), plain]
    if not plain.isascii():
        scripts += (each.translate(_TO_TRADITIONAL) for each in tuple(scripts))
        scripts += (each.translate(_TO_WIDE_BRACKETS) for each in tuple(scripts))
    joined = (each for script in dict.fromkeys(scripts) for each in (script, *_rejoined(_GAP.split(script))))
    cased = [case(each) for each in joined for case in (str, str.lower, str.upper, str.title, str.capitalize)]
    [wanted] = keys([text])
    alike = (each for each, found in zip(cased, keys(cased), strict=True) if found == wanted)
    return list(dict.fromkeys([text, *alike]))


def _rejoined(words: list[str]) -> list[str]:
    """With each separator throughout, and with the first few mixtures of them."""
    mixtures = islice(product(" _-", repeat=len(words) - 1), _MAX_MIXTURES)
    mixed = ("".join(map(str.__add__, words, (*gaps, ""))) for gaps in mixtures)
    return [*(gap.join(words) for gap in (" ", "_", "-", "")), *mixed]


def normalize_question(question: str) -> str:
    """Without its case, spacing and final punctuation."""
    return "".join(unicodedata.normalize("NFKC", question).casefold().split()).rstrip("?!.。")
