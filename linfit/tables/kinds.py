"""What one cell can be, and the words that the reader knows."""

import re

POINT = "⎖"  # stands for the decimal point of a workbook's numbers, which is never in doubt
UNSAVED = "=?"  # stands for a formula that was saved without its value
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TIMES_TEN = rf"\s?[x×*·]\s?10(\^|(?=[⁻{RAISED}]))"  # 2.1 × 10^-3 or 2.1×10⁻³
MARKS = {  # for each decimal mark. The other mark, a space or an apostrophe can group thousands.
    mark: rf"[-+−]?((\d+|[1-9]\d{{0,2}}([{other}\s'’]\d{{3}})+)([{mark}{POINT}]\d*)?|[{mark}]\d+)"
    rf"(([eE]|{TIMES_TEN})[-+−⁻]?[\d{RAISED}]+)?(?<!,)"
    for mark, other in (".,", ",.")
}
ANY_NUMBER = "|".join(MARKS.values())
SYMBOL = r"""(?x: ( [kMGcdmµμun]?([mgslLNJWVATMΩ]|Hz|Pa|mol)|h|min|sec|K|°?[CF]|°|deg|rad|in|ft
    |lbs?|mph|ppm|bar|USD|EUR|GBP|[%$€£¥] ) (\^?-?\d|[²³])? )"""
UNIT = rf"{SYMBOL}([/·* ]{SYMBOL})*"
UNIT_CELL = rf"""(?x) {UNIT}|[(\[].*[)\]]|[-–—=:]*|[千厘毫平方]*[米秒克升伏安牛度元]|分钟|小时
    |(?i:(kilo|centi|milli)?(metre|meter|second|sekunde|gram|litre|liter|volt|amp|ampere|newton
    |joule|watt|ohm|kelvin|minute|hour|day|year|degree|count|pound|dollar|mile|inch|feet|percent)
    (e?s|n)?)"""
MEASURED = r"(?i)..?$|time|length|dist|height|mass|force|volt|current|temp|period"
CORNERS = ["sample", "name", "id", "label", "trial", "site", "country"]  # of a header, at the left
SUMMARY = r"""(?ix) (\w+[ ])? ((sub)?totals?|sum(me|a)?|gesamt|mean|average|avg|median|mittel(wert)?
    |durchschnitt|moyenne|m[ée]dia|promedio|s\.?d|sem?|std|st\w*\.?[ ]?(dev|err|abw)\w*|variance
    |[ée]cart.type|(min|max)(imum)?|range|mode|count|slope|intercept|gradient|result|uncertainty
    |resolution|iqr|quartile|difference|all|overall|world|example|points[ ]possible
    |[合总小]计|平?均[值分]?|中位数|标准差|最[大小]值) \b\W*([^\W\d]+\W*)?"""
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"

# Those after WORD are values. A CODE stands in place of a reading, and a QUANTITY has a unit or ±.
BLANK, WORD, CODE, CLOCK, DATE, QUANTITY, NUMBER = range(7)
FORMS = {
    NUMBER: ANY_NUMBER,
    BLANK: r"(?i)n/?a|nan|null|#n/a|[-–—]+|\.+|",
    CODE: r"(?i)[<>≤≥~=].*|#.*[!?]|[?*:]+|absent|error|missing|n\.?d\.?|bdl|-?inf"
    r"|.*(±|\+/?-)[^)]*%",
    CLOCK: r"(?i)(\d+ days?,? )?\d+(:[0-5]\d){1,2}([.,]\d+)?(\s?[ap]m)?",
    DATE: r"(?i)(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d{4}-\d\d"
    rf"|\d\d?[- ]{MONTH}[- ](\d\d){{1,2}}|{MONTH}[- ](\d\d?,? )?\d{{4}})(,?[ T]\d\d?:.*)?",
    QUANTITY: rf"(?P<sign>[-−]?)(?P<currency>[$€£¥]?) ?(\((?=.*[±+]))?(?P<value>{ANY_NUMBER})"
    rf"( ?(±|\+/?-) ?(?P<error>{ANY_NUMBER})\)?)?(?P<unit>\s?{UNIT}|\s[^\W\d]+|)",
}
MATCHERS = [(name, re.compile(form).fullmatch) for name, form in FORMS.items()]


def kind(cell: str) -> int:
    for name, matches in MATCHERS:
        if matches(cell):
            return name
    return WORD


def as_shown(text: str) -> str:
    return text.replace(POINT, ".")


def shapes(cells: list[str]) -> list[str]:
    """Digits that no pattern tells apart are made the same, so that few cells need matching."""
    return "\0".join(cells).translate(str.maketrans("2345789", "2222666")).split("\0")
