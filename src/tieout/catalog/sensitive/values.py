"""Finding personal values and keys in text, by their format.

A pattern finds candidates cheaply, and a library confirms them. Each library is imported with its first candidate.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from itertools import filterfalse
from typing import Literal

PHONE_REGIONS = ("CN", "GB", "FR", "JP", "AU", "IN")
"""Where a number with a leading 0 is looked up. With a country code, any region's is found."""
KEY_DETECTORS = (
    *("aws.AWSKeyDetector", "azure_storage_key.AzureStorageKeyDetector", "basic_auth.BasicAuthDetector"),
    *("discord.DiscordBotTokenDetector", "github_token.GitHubTokenDetector", "gitlab_token.GitLabTokenDetector"),
    *("jwt.JwtTokenDetector", "mailchimp.MailchimpDetector", "openai.OpenAIDetector", "pypi_token.PypiTokenDetector"),
    *("sendgrid.SendGridDetector", "slack.SlackDetector", "square_oauth.SquareOAuthDetector", "stripe.StripeDetector"),
    "telegram_token.TelegramBotTokenDetector",
)

NATIONAL_NUMBERS = {
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "ca.sin": r"\d{3}-\d{3}-\d{3}",
    "es.dni": r"\d{8}[A-Z]",
    "gb.nhs": r"\d{3} \d{3} \d{4}",
    "in_.aadhaar": r"(?<!\d )[2-9]\d{3} \d{4} \d{4}(?! \d)",
    "in_.pan": r"[A-Z]{3}P[A-Z]\d{4}[A-Z]",
    "it.codicefiscale": r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]",
}
"""How people write each identity number, by the module of python-stdnum that checks it."""

_MAY_HOLD_ONE = re.compile(r"@|\d(?:[ ().-]{0,2}\d){7}|\d\d ?[A-Z]\b|[!-~]{16}|PRIVATE KEY")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d(?:[ T][\d:.]{5,15}(?:Z|[+-][\d:]{2,5})?)?")
_PLAIN_TOKEN = re.compile(r"[\dA-Fa-f-]+|\D+")


@dataclass(frozen=True, eq=False)
class ValueFormat:
    kind: Literal["credential", "identity", "contact"]
    pattern: re.Pattern[str]
    confirms: Callable[[str], bool] = bool
    is_ambiguous: bool = False
    """An order or part number can have this format by chance."""

    @property
    def is_checked_identity(self) -> bool:
        """Whether it has a check digit or a date, which a column of other numbers would mostly get wrong."""
        return self.kind == "identity" and self.confirms is not bool

    def is_whole(self, text: str) -> bool:
        """Whether the text is one such value and nothing else."""
        return bool(self.pattern.fullmatch(text)) and self.confirms(text)


def _number(pattern: str) -> re.Pattern[str]:
    """One that is not part of a longer number or code, nor the start of a time."""
    return re.compile(rf"(?<![\w+])(?<!\d[.-])(?:{pattern})(?!\w|[.:-]\d)", re.ASCII)


def _is_phone(text: str, regions: Iterable[str | None] = ("CN",), *, as_grouped: bool = False) -> bool:
    import phonenumbers

    for region in regions:
        try:
            number = phonenumbers.parse(text, region)
        except phonenumbers.NumberParseException:
            continue
        national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
        if phonenumbers.is_valid_number(number) and (not as_grouped or _groups(national)[0] == _groups(text)[0]):
            return True
    return False


def _is_international_phone(text: str) -> bool:
    """Digits in groups after a plus sign are no amount, even where the number is not in use."""
    return (len(_groups(text)) > 2 and len("".join(_groups(text))) > 8) or _is_phone(text)


def _groups(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _is_email(text: str) -> bool:
    """As logo@2x.png is not."""
    return not re.search(r"@[\d.]+x\.\w+\Z", text)


def _is_card(text: str) -> bool:
    return _is_valid("luhn", "".join(_groups(text)))


def _is_valid(stdnum_module: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{stdnum_module}").is_valid(number))


def _is_iban(text: str) -> bool:
    from stdnum import iban

    return bool(iban.is_valid(text, check_country=False))


def _has_birth_date(resident_id: str) -> bool:
    """Its check digit is not tested: a number with one digit mistyped still tells who it is."""
    from stdnum.cn import ric
    from stdnum.exceptions import ValidationError

    try:
        return bool(ric.get_birth_date(resident_id))
    except ValidationError:
        return False


def _is_random(code: str) -> bool:
    """A part's number has its letters before its digits, and a UUID no letter past F."""
    return len(re.findall(r"\d[A-Z]", code)) > 1 and not _PLAIN_TOKEN.fullmatch(code)


def _is_provider_key(token: str) -> bool:
    return not _PLAIN_TOKEN.fullmatch(token) and any(pattern.search(token) for pattern in _key_patterns())


@cache
def _key_patterns() -> list[re.Pattern[str]]:
    """Only the detectors' patterns are used. The detectors themselves can call a provider to try a key."""
    places = (name.split(".") for name in KEY_DETECTORS)
    detectors = (getattr(import_module(f"detect_secrets.plugins.{module}"), name) for module, name in places)
    return [pattern for detector in detectors for pattern in detector.denylist]


FORMATS = (
    ValueFormat("credential", re.compile(r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*?(?:-----END[A-Z ]*-*|\Z)", re.DOTALL)),
    # Password hashes in the crypt and Django forms
    ValueFormat("credential", re.compile(r"(?:\$(?:\d[a-z]?|[PHSy]|argon2\w*|scrypt)|pbkdf2\w{0,9})\$[!#-~]{16,}")),
    ValueFormat("credential", re.compile(r"(?:\b(?:sha1|md5)\$\w*\$|\{S?SHA\d*\}|\bBearer )[\w+/=.-]{24,}", re.ASCII)),
    # Keys with a prefix that detect-secrets lacks, or knows at one length only
    ValueFormat(
        "credential",
        re.compile(
            r"\b(?:[sr]k[-_]|whsec_|gh[pousr]_|hf_|github_pat_|AIza|LTAI)(?=[\w-]{0,40}[^\W_]{16})[\w-]+", re.ASCII
        ),
    ),
    ValueFormat("credential", re.compile(r"[\w.:/@+=%~$!*-]{20,2000}", re.ASCII), _is_provider_key),
    # Product keys, and the codes of gift cards
    ValueFormat("credential", _number(r"[A-Z\d]{5}(?:-[A-Z\d]{5}){4}"), _is_random),
    ValueFormat("credential", _number(r"[A-Z\d]{4}(?:-[A-Z\d]{4}){3,5}"), _is_random, is_ambiguous=True),
    ValueFormat("contact", re.compile(r"(?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]++@(?:[\w-]++\.)+[A-Za-z]{2,}"), _is_email),
    ValueFormat("contact", _number(r"\+\d(?:[ ()-]{0,2}\d){7,14}"), _is_international_phone),
    ValueFormat("identity", _number(r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?"), _is_iban),
    # A Chinese resident's number, a US social security number, a British national insurance number, and others
    ValueFormat("identity", _number(r"[1-6]\d{5}(?:19|20)\d{9}[\dXx]"), _has_birth_date, is_ambiguous=True),
    ValueFormat("identity", _number(r"\d{3}-\d\d-\d{4}|(?<!\d )\d{3} \d\d \d{4}(?! \d)"), is_ambiguous=True),
    ValueFormat("identity", _number(r"[A-Z]{2}(?: \d\d){3} [A-D]|[A-CEGHJ-PR-TW-Z]{2}\d{6}[A-D]"), is_ambiguous=True),
    *(
        ValueFormat("identity", _number(pattern), partial(_is_valid, module), is_ambiguous=True)
        for module, pattern in NATIONAL_NUMBERS.items()
    ),
    # Payment cards, by their networks' first digits. Those in groups are counted apart, so that long order numbers
    # beside them do not outvote them.
    *(
        ValueFormat(
            "identity",
            _number(
                rf"(?:2[2-7]|3[04-9]|[45]\d|6[0-7])\d\d(?:(?:{gap}\d{{4}}){{3}}(?:{gap}\d{{3}})?|{gap}\d{{6}}{gap}\d{{5}})"
            ),
            _is_card,
            is_ambiguous=True,
        )
        for gap in ("[ .-]", "")
    ),
    # Telephones with no country code: Chinese mobiles, North American numbers, and those that are dialled with a 0
    ValueFormat("contact", _number(r"(?:86)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}"), _is_phone, is_ambiguous=True),
    ValueFormat("contact", _number(r"(?:1[ .-])?(?:\(\d{3}\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}"), is_ambiguous=True),
    ValueFormat(
        "contact",
        _number(r"\(?0\d{1,4}[ )-]{1,2}\d(?:[ -]?\d){5,8}"),
        lambda text: _is_phone(text, PHONE_REGIONS, as_grouped=True),
        is_ambiguous=True,
    ),
)


def formats_in(texts: Iterable[str], *, ambiguous: bool = True) -> list[ValueFormat]:
    """The formats that occur in one column's values.

    One in ten numbers passes a check digit by chance, so an ambiguous format counts only if half its candidates do.
    """
    if not (joined := "\n".join(filter(_MAY_HOLD_ONE.search, filterfalse(_TIMESTAMP.fullmatch, texts)))):
        return []

    def occurs(form: ValueFormat) -> bool:
        candidates = list(dict.fromkeys(form.pattern.findall(joined)))
        if not form.is_ambiguous:
            return any(map(form.confirms, candidates))
        spread = candidates[:: len(candidates) // 200 + 1]
        return bool(spread) and 2 * sum(map(form.confirms, spread)) >= len(spread)

    return [form for form in FORMATS if (ambiguous or not form.is_ambiguous) and occurs(form)]


def redact(text: str, mark: str, formats: Collection[ValueFormat] = FORMATS) -> str:
    """The text with the mark in place of each value in one of the formats. Its lines stay where they were."""
    for form in formats:

        def replacement(match: re.Match[str], form: ValueFormat = form) -> str:
            return re.sub(r"[^\r\n]+", mark, match[0]) if form.confirms(match[0]) else match[0]

        text = form.pattern.sub(replacement, text)
    return text
