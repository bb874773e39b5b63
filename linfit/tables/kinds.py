"""What one cell of text can be. Every decision about a table's layout is made from these kinds."""

import re

import numpy as np
import pandas as pd

MISSING = r"(?i:n/?a|nan|null|#n/a)|[-–—]+|\.+|"
GROUPING = " \u00a0\u202f'’"
OTHER_MARK = {".": ",", ",": "."}
NUMBERS = {  # for each decimal mark; the other may group thousands. "5." is a number, but not "5,".
    mark: rf"[-+−]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other}{GROUPING}]\d{{3}})+)(?:[{mark}]\d{more})?"
    rf"|[{mark}]\d+)(?:[eE][-+−]?\d+)?"
    for mark, other, more in ((".", ",", "*"), (",", ".", "+"))
}
ANY_NUMBER = f"(?:{NUMBERS['.']}|{NUMBERS[',']})"
_SYMBOL = (
    r"(?:[kMGcdmµμun]?(?:m|g|s|l|L|N|J|W|V|A|T|Hz|Pa|Ω|mol|M)|h|min|sec|days?|years?|K|°?[CF]|°|deg"
    r"|rad|in|ft|lbs?|mph|ppm|bar|ohms?|USD|EUR|GBP|[%$€£¥])(?:\^?-?\d|[²³])?"
)
UNIT = rf"{_SYMBOL}(?:[/·* ]{_SYMBOL})*"
UNITS_CELL = re.compile(
    rf"[(\[].*[)\]]|{UNIT}|{MISSING}|[千厘毫平方]*[米秒克升伏安牛度元]|分钟|小时"
    r"|(?i:(?:kilo|centi|milli)?(?:met(?:re|er)|second|sekunde|gram|lit(?:re|er)|volt|amp|ampere"
    r"|newton|joule|watt|ohm|kelvin|minute|hour|degree|count|pound|dollar|mile|inch|feet|percent)"
    r"(?:e?s|n)?)"
)
MEASUREMENT = re.compile(  # $1,200 or 25% or (0.22 ± 0.01) V
    rf"(?P<sign>[-−]?)(?P<currency>[$€£¥]?) ?(?P<open>\((?=.*(?:±|\+)))?(?P<value>{ANY_NUMBER})"
    rf"(?: ?(?:±|\+/?-) ?(?P<error>{ANY_NUMBER}))?(?(open)\))"
    rf"(?P<unit>\s?{UNIT}|\s[^\W\d]+|)"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = re.compile(r"(?i)(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?\s?([ap]m)?")
DATE = re.compile(
    r"(?i)(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d{4}-\d\d"
    rf"|\d\d?[- ]{MONTH}[- ](?:\d\d){{1,2}}|{MONTH}[- ](?:\d\d?,? )?\d{{4}})(?:,?[ T]\d\d?:.*)?"
)
_NO_READING = r"[<>≤≥~=].*|#.*[!?]|[?*]+|(?i:absent|error|missing|none|failed|n\.?d\.?|tbd|-?inf)"

BLANK, CODE, WORD, NUMBER, TIME, QUANTITY = range(6)  # The last three are values.
_PATTERNS = {
    NUMBER: re.compile(ANY_NUMBER),
    BLANK: re.compile(MISSING),
    TIME: re.compile(f"(?i){DATE.pattern[4:]}|{CLOCK.pattern[4:]}"),
    QUANTITY: MEASUREMENT,
    CODE: re.compile(_NO_READING),  # what stands in for a reading, such as <LOD or #DIV/0!
}


def kind(cell: str) -> int:
    for name, pattern in _PATTERNS.items():
        if pattern.fullmatch(cell):
            return name
    return WORD


def classify(cells: pd.DataFrame, codes: list[str]) -> pd.DataFrame:
    """The kind of every cell, where any of `codes` is a blank."""
    places, distinct = pd.factorize(cells.to_numpy().ravel())
    kinds = np.array([BLANK if cell in codes else kind(cell) for cell in distinct], dtype=np.int8)
    return pd.DataFrame(kinds[places].reshape(cells.shape), cells.index, cells.columns)
