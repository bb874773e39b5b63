"""What one cell can be: missing, a word, or one of several kinds of value."""

import re
from functools import lru_cache

import numpy as np
from babel import Locale
from numpy.typing import NDArray

from ..support.keyboard import KEYBOARD

POINT = "⎖"  # stands for the decimal point of a workbook's numbers, which is never in doubt
UNSAVED = "=?"  # stands for a formula that was saved without its value
# Values are read in plain characters, so －２．５ and –2.5 are -2.5. Words stay as they were typed.
PLAIN = KEYBOARD | str.maketrans("‐‑‒–—٫", "-----.", "\u200b\u200e\u200f\ufeff")

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TIMES_TEN = rf"\s?[x×*·]\s?10(\^|(?=[⁻{RAISED}]))"  # 2.1 × 10^-3 or 2.1×10⁻³
POWER = rf"([eE]|{TIMES_TEN})[-+⁻]?[\d{RAISED}]+"
WHOLE = {  # for each decimal mark. The other mark, a space or an apostrophe can group the digits.
    ".": r"\d+|[1-9]\d{0,2}([,\s']\d{3})+|[1-9]\d?(,\d\d)+,\d{3}",  # the last as in India
    ",": r"\d+|[1-9]\d{0,2}([.\s']\d{3})+",
}
MARKS = {
    mark: rf"[-+]?(({whole})([{mark}{POINT}]\d*)?|[{mark}]\d+)({POWER})?(?<!,)"
    for mark, whole in WHOLE.items()
}
ANY_NUMBER = "|".join(MARKS.values())

CURRENCY = r"(?:[$€£¥₹₩₽₺₫]|R\$|US\$|CHF|Rp|Rs\.?|kr\.?)"
SYMBOL = rf"""(?x: ( [kMGcdmµμun]?([mgslLNJWVATMΩ]|Hz|Pa|mol)|h|min|sec|K|°?[CF]|[°℃%]|deg|rad|in|ft
    |lbs?|mph|ppm|bar|USD|EUR|GBP|{CURRENCY}|[千厘毫平方]*[米秒克升伏安牛度元円]|分钟|小时 )
    (\^?-?\d|[²³])? )"""
UNIT = rf"{SYMBOL}([/·* ]{SYMBOL})*"
AMOUNT = (  # -$5, 2 kg or (0.22 ± 0.01) V
    rf"(?P<sign>-?)(?P<currency>{CURRENCY}?) ?(\((?=.*[±+]))?"
    rf"(?P<value>{ANY_NUMBER})( ?(±|\+/?-) ?(?P<error>{ANY_NUMBER})\)?)?"
    rf"(?P<unit>\s?{UNIT}|\s[^\W\d]+|)"
)
DIGITS = r"\d[\d.,\s']*"
ACCOUNTING = (  # what accountants write for a negative number: ($20), (20 €), ▲20 or 20-
    rf"{CURRENCY}? ?\({CURRENCY}? ?{DIGITS}{CURRENCY}?\)( ?{CURRENCY})?|[▲△] ?{DIGITS}|{DIGITS}-"
)

MONTHS = (
    {"mrz": 3, "mrt": 3}
    | {  # whole or shortened, as spreadsheets save them
        short: number
        for language in ("en", "de", "fr", "es", "pt", "it", "nl", "ru")
        for use in ("format", "stand-alone")
        for number, name in Locale(language).months[use]["wide"].items()
        for short in {name[:3].lower(), name[:4].lower(), name.lower()} - {"jui"}  # juin or juillet
    }
)
MONTH = rf"(?:{'|'.join(MONTHS)})\.?"
RATIO = r"1:0*[1-9]\d*|\d+:1"
HALF = r"\s?[ap]\.?m\.?"  # of the day
YEAR = r"(1[6-9]|20)\d\d"
DAY = rf"""(?ix: \d{{4}}[-/.年년]\ ?\d\d?([-/.月월]\ ?\d\d?[.日일]?|[月월])  # 2024-03-01, 2024年3月
    | \d\d?[-/.]\d\d?[-/.](\d\d){{1,2}} | \d\d?\.\ \d\d?\.\ \d{{4}}            # 1/3/24, 1. 3. 2024
    | \d{{4}}-\d\d | {YEAR}/\d\d? | \d\d?[-/]{YEAR}                          # 2024-03, 3/2024
    | \d\d?[月월]\ ?\d\d?[日일号] | \d\d?\.\d\d?\.                              # 3月1日, 1.3.
    | \d\d?(st|nd|rd|th|\.)?[-\ /]?(de\ )?{MONTH}([-\ /]?(de\ )?(\d\d){{1,2}})?  # 1-Mar-24
    | (\d{{4}}[-\ ])?{MONTH}[-\ /](\d\d?(st|nd|rd|th)?(,?\ \d{{4}})?|\d{{4}}) )"""  # Mar 1, Mar-24
WEEKDAY_BEFORE, WEEKDAY_AFTER = r"(?:[^\W\d]+\.?, )?", r"(?: ?\(\D{1,3}\)| ?星期\D)?"

# Those after WORD are values. A CODE stands in place of a reading, and a QUANTITY has a unit or ±.
BLANK, WORD, CODE, CLOCK, DATE, QUANTITY, NUMBER = range(7)
FORMS = {
    NUMBER: ANY_NUMBER,
    BLANK: r"(?i)n/?a|nan|null|#n/a|-+|\.+|",
    CODE: r"(?i)[<>≤≥~=][^>]*|#.*[!?]|[?*:]+|absent|error|missing|n\.?d\.?|bdl|-?inf"
    r"|.*(±|\+/?-)[^)]*%",
    CLOCK: rf"(?i)(\d+ days?,? )?\d+(:[0-5]\d){{1,2}}([.,]\d+)?({HALF})?|{RATIO}"
    rf"|(1[0-2]|0?\d)(\.[0-5]\d)?{HALF}",
    DATE: rf"(?=.*\d){WEEKDAY_BEFORE}{DAY}{WEEKDAY_AFTER}(,?[ T]\d\d?:.*)?",
    QUANTITY: f"{AMOUNT}|{ACCOUNTING}",
}
MATCHERS = [(name, re.compile(form).fullmatch) for name, form in FORMS.items()]


def _in_plain(text: str) -> str:
    return text if text.isascii() else text.replace("——", "-").translate(PLAIN)


@lru_cache(10_000)
def kind(cell: str) -> int:
    plain = _in_plain(cell)
    return next((name for name, matches in MATCHERS if matches(plain)), WORD)


def as_shown(text: str) -> str:
    return text.replace(POINT, ".")


def _outlines(text: str) -> str:
    """Digits that no pattern tells apart are made the same, so that few cells need matching."""
    return text.translate(str.maketrans("2345789", "2222666"))


def classified(
    cells: NDArray[np.object_], missing: list[str]
) -> tuple[NDArray[np.object_], NDArray[np.int8]]:
    """The cells, with their values in plain characters, and their kinds."""
    text = "\0".join(cells.ravel().tolist())
    kinds = np.fromiter(map(kind, _outlines(text).split("\0")), np.int8).reshape(cells.shape)
    if not text.isascii():
        plain = np.array(_in_plain(text).split("\0"), dtype=object).reshape(cells.shape)
        cells = np.where(kinds == WORD, cells, plain)
    for code in missing:
        kinds[(cells == code) | (cells == _in_plain(code))] = BLANK
    return cells, kinds


def decimal_marks(cells: list[str]) -> set[str]:
    """The decimal marks that suit every number in these cells."""
    numbers = set(re.findall(r"[\d.,]+", _outlines(" ".join(cells))))
    return {mark for mark, form in MARKS.items() if all(map(re.compile(form).fullmatch, numbers))}
