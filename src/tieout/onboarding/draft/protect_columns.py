"""Hiding credentials, and masking what looks personal, by its name or by its values."""

import re

from tieout.catalog import Column
from tieout.onboarding.draft.model import Commented, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject, in_words, join_words, name_matches, names_of
from tieout.retrieval.code.secrets import PERSONAL

JUDGED_VALUES = 50
FIRM_SHARE = 1 / 3
"""Where more of the names than this end like a firm's, the rest are taken for firms too."""

_CREDENTIAL = re.compile(
    r"pass ?(word|wd|phrase)|secret\b|(api|private|access|secret|signing|encryption) ?key|(auth|access|refresh) tokens"
    r"|\b(pwd|salt|token|cvv|cvc|otp|pin)( hash)?$|密码|密钥|令牌"
)
_CONTACT = re.compile(
    r"(e ?mail( address)?|\bmail|phone|mobile|\btel|\bfax|\bcell|wechat|\bqq|\biban|\bopen ?id)"
    r"( ?(number|num|no))?( ?\d)?$|(手机|电话|邮箱|邮件|微信|传真|联系方式)(号码?|地址)?\d?$"
)
_PRIVATE = re.compile(
    r"\b(ssn|dob|passport|birth ?(day|date)|date of birth|social security|id ?card|credit ?card|bank (account|card)"
    r"|(national|tax|identity|card|account|licen[cs]e) (number|no|num)|(national|tax) id|ip)( (number|no|num))?$"
    r"|(address|\baddr|street)( ?(line ?)?\d| details| content)?$"
    r"|身份证|证件号|护照|银行卡|卡号|银行账号|出生日期|生日|地址|住址"
)
_ABOUT_IT = re.compile(r"^(is|has|use|show|allow) |是否")
_SECRET_VALUE = re.compile(r"([sr]k[-_]|gh[pousr]_|xox[a-z]-|AKIA|eyJ)[\w.-]{16,}|\$(2[aby]|argon2\w*)\$.+")
_FREE_TEXT = re.compile(
    r"(note|comment|remark|memo|message|description|feedback|body|text)s?$|备注|留言|描述|说明|内容"
)
_KEY = re.compile(r'"([^"]{1,64})"\s*:')

_OUTSIDERS = (
    r"(\b(person|customer|cust|client|buyer|user|member|subscriber|contact|lead|guest|passenger|patient|student"
    r"|applicant|candidate|tenant|donor|recipient|consignee)|客户|顾客|买家|用户|会员|患者|学生|学员|(收货|收件|联系)人)"
)
_NAMED_AT_WORK = re.compile(
    r"\b(employee|staff|sales ?(person|man)|rep|agent|manager|doctor|physician|teacher|instructor|professor|faculty"
    r"|actor|author|artist|director|player|coach)s?\b|员工|职员|销售员|业务员|经理|医生|教师|作者"
)
_PEOPLE = re.compile(rf"({_OUTSIDERS}|{_NAMED_AT_WORK.pattern})$")
_OUTSIDER = re.compile(rf"^{_OUTSIDERS}$")
_OUTSIDERS_NAME = re.compile(
    rf"({_OUTSIDERS}|\b(billing|shipping|(bill|ship|sold) ?to|(card|account) ?holder|payer|payee))( ?name|名称?)$"
)
_MAIL = re.compile(r"e ?mail( address)?$|邮箱$")
_BODIES = re.compile(
    r"(store|shop|branch|office|site|supplier|vendor|company|business|organi[sz]ation|department|team|school|hotel"
    r"|restaurant|partner|merchant|brand|[店司商门])$"
)
"""They have a mail address too, and their names are public."""
_LIKE_A_NAME = re.compile(r"[^a-z\d]\D+")
_PERSONS_NAME = re.compile(r"\b(first|last|middle|full|given|family|sur|nick|real|f|l) ?name$|姓名|昵称")
_FIRM = re.compile(
    r"\b(inc|ltd|llc|llp|plc|gmbh|corp(oration)?|co|company|group|holdings|limited)\b|公司|集团|[厂店]$", re.IGNORECASE
)


def protect_columns(draft: ProjectDraft) -> None:
    for table in draft.tables.values():
        for name, column in table.source.columns.items():
            if protection := _protection(column, table):
                table.column_entries[name] |= protection
            if protection or column.spec.mask:
                table.protected.add(name)
                table.cells.pop(name, None)
            elif _names_people(column, table) and _is_at_work(column, table):
                table.people.append(name)


def _protection(column: Column, table: TableDraft) -> Entries:
    if protection := protection_by_name(column, table) or _protection_by_values(column, table):
        return protection
    if _names_people(column, table) and not _is_at_work(column, table):
        return {"mask": Commented("full", "naming_semantic: people's names. To group by them, remove this line")}
    return {"mask": Commented("full", "data_evidence")} if _holds_some(column, table) else {}


def _holds_some(column: Column, table: TableDraft) -> bool:
    """Whether personal values stand inside its text or documents, or a document has a key that is named like one."""
    texts = [str(value) for value in table.values(column.name) if column.kind == "text"]
    documents = table.documents.get(column.name) or [text for text in texts if text.startswith(("{", "["))]
    keys = map(in_words, {key for document in documents for key in _KEY.findall(document)})
    if any(kind.search(key) for key in keys for kind in (_CREDENTIAL, _CONTACT, _PRIVATE, _PERSONS_NAME)):
        return True
    prose = texts if name_matches(_FREE_TEXT, column) else [text for text in texts if not PERSONAL.fullmatch(text)]
    return any(map(PERSONAL.search, documents + prose))


def protection_by_name(column: Column, table: TableDraft) -> Entries:
    if column.kind == "boolean" or name_matches(_ABOUT_IT, column):
        return {}
    if name_matches(_CREDENTIAL, column):
        return {"hidden": Commented(True, "naming_semantic")}
    points_elsewhere = any(column.name in key.columns for key in table.source.info.foreign_keys)
    if column.kind in ("integer", "decimal") and (points_elsewhere or column.name in table.source.primary_key):
        return {}
    if name_matches(_CONTACT, column):
        return {"mask": Commented("partial", "naming_semantic")}
    return {"mask": Commented("full", "naming_semantic")} if name_matches(_PRIVATE, column) else {}


def _protection_by_values(column: Column, table: TableDraft) -> Entries:
    values = table.values(column.name)[:JUDGED_VALUES]
    if column.kind != "text" and id_subject(column.name) is not None:  # a serial number can look like a telephone's
        return {}
    if sum(bool(_SECRET_VALUE.fullmatch(str(value))) for value in values) * 2 > len(values):
        return {"hidden": Commented(True, "data_evidence")}
    personal = sum(bool(PERSONAL.fullmatch(str(value))) for value in values)
    return {"mask": Commented("partial", "data_evidence")} if personal * 2 > len(values) else {}


def _names_people(column: Column, table: TableDraft) -> bool:
    """A column called `customer` may also hold firms, or codes."""
    if column.kind != "text":
        return False
    if name_matches(_PERSONS_NAME, column):
        return True
    values = set(map(str, table.values(column.name)))
    if sum(bool(_FIRM.search(value)) for value in values) > FIRM_SHARE * len(values):
        return False
    if table.short_name(column.name) in ("name", "名称"):
        has_mail = any(name_matches(_MAIL, other) for other in table.source.columns.values())
        return bool(_PEOPLE.search(join_words(table.noun))) or (has_mail and not _BODIES.search(join_words(table.noun)))
    return name_matches(_OUTSIDERS_NAME, column) or (
        name_matches(_OUTSIDER, column) and any(map(_LIKE_A_NAME.fullmatch, values))
    )


def _is_at_work(column: Column, table: TableDraft) -> bool:
    """Reports rank staff, authors and the like by name. Anyone else's name is private."""
    is_own = not any(re.search(_OUTSIDERS, name) for name in names_of(column))
    return name_matches(_NAMED_AT_WORK, column) or (is_own and bool(_NAMED_AT_WORK.search(table.noun[-1])))
