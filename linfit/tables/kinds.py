"""What one cell can be, and the words that the reader knows. docs/files.md lists them."""

import re

import pandas as pd

NUMBERS = {  # for each decimal mark. The other mark, a space or an apostrophe can group thousands.
    mark: rf"[-+−]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
    r"(?:[eE][-+−]?\d+)?(?<!,)"
    for mark, other in (".,", ",.")
}
MARKS = {mark: re.compile(pattern) for mark, pattern in NUMBERS.items()}
ANY_NUMBER = "|".join(NUMBERS.values())
SYMBOL = (
    r"(?:[kMGcdmµμun]?(?:[mgslLNJWVATMΩ]|Hz|Pa|mol)|h|min|sec|K|°?[CF]|°|deg|rad|in|ft|lbs?|mph|ppm"
    r"|bar|USD|EUR|GBP|[%$€£¥])(?:\^?-?\d|[²³])?"
)
UNIT = rf"{SYMBOL}(?:[/·* ]{SYMBOL})*"
UNIT_CELL = re.compile(
    rf"{UNIT}|[(\[].*[)\]]|[-–—=:]*|[千厘毫平方]*[米秒克升伏安牛度元]|分钟|小时|(?i:(kilo|centi|milli)?"
    r"(metre|meter|second|sekunde|gram|litre|liter|volt|amp|ampere|newton|joule|watt|ohm|kelvin"
    r"|minute|hour|day|year|degree|count|pound|dollar|mile|inch|feet|percent)(e?s|n)?)"
)
MEASURED = re.compile(r"(?i)..?$|time|length|dist|height|mass|force|volt|current|temp|period")
CORNERS = ["sample", "name", "id", "label", "trial", "site", "country"]  # of a header, at the left
SUMMARY = re.compile(
    r"(?i)(\w+ )?((sub)?totals?|sum(me|a)?|gesamt|mean|average|avg|median|mittel(wert)?"
    r"|durchschnitt|moyenne|m[ée]dia|promedio|s\.?d|sem?|std|st\w*\.? ?(dev|err|abw)\w*"
    r"|[ée]cart.type|variance|(min|max)(imum)?|range|mode|count|slope|intercept"
    r"|gradient|result|uncertainty|resolution"
    r"|[合总小]计|平?均[值分]?|中位数|标准差|最[大小]值)\b\W*([^\W\d]+\W*)?"
)
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
UNSAVED = "=?"  # stands for a formula that was saved without its value

BLANK, WORD, CODE, CLOCK, DATE, QUANTITY, NUMBER = range(7)  # Those after WORD are values.
PATTERNS = {
    NUMBER: re.compile(ANY_NUMBER),
    BLANK: re.compile(r"(?i)n/?a|nan|null|#n/a|[-–—]+|\.+|"),
    CODE: re.compile(  # in place of a reading. In 5 ± 1%, the % may be for the 1 alone.
        r"(?i)[<>≤≥~=].*|#.*[!?]|[?*]+|absent|error|missing|n\.?d\.?|bdl|-?inf|.*(±|\+/?-)[^)]*%"
    ),
    CLOCK: re.compile(r"(?i)\d+(:[0-5]\d){1,2}([.,]\d+)?(\s?[ap]m)?"),
    DATE: re.compile(
        r"(?i)(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d{4}-\d\d"
        rf"|\d\d?[- ]{MONTH}[- ](\d\d){{1,2}}|{MONTH}[- ](\d\d?,? )?\d{{4}})(,?[ T]\d\d?:.*)?"
    ),
    QUANTITY: re.compile(  # $1,200 or 25% or (0.22 ± 0.01) V
        rf"(?P<sign>[-−]?)(?P<currency>[$€£¥]?) ?(\((?=.*[±+]))?(?P<value>{ANY_NUMBER})"
        rf"( ?(±|\+/?-) ?(?P<error>{ANY_NUMBER})\)?)?(?P<unit>\s?{UNIT}|\s[^\W\d]+|)"
    ),
}


def kind(cell: str) -> int:
    for name, pattern in PATTERNS.items():
        if pattern.fullmatch(cell):
            return name
    return WORD


def as_shown(cell: str) -> str:
    """A workbook's 1.234 is held as 1234e-003, which has no mark to misread."""
    return f"{float(cell):.15g}" if re.fullmatch(r"-?\d+e[-+]\d{3}", cell) else cell


def shapes(cells: pd.Series) -> list[str]:
    """Digits that no pattern tells apart are made the same, so that few cells need matching."""
    return "\0".join(cells.tolist()).translate(str.maketrans("2345789", "1111666")).split("\0")
