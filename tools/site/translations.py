"""The site's languages, and where each has its pages."""

from linfit.starting import copies
from linfit.support.languages import ENGLISH, available, chosen, speaking

from .live.words import tr_as


def offered() -> list[str]:
    """English, and each language whose notebooks have been made."""
    return [code for code in available() if (copies.SOURCE / folder(code)).is_dir()]


def folder(code: str) -> str:
    """Where a language is, among the notebooks and on the site."""
    return "" if code == ENGLISH else f"{code}/"


def to_the_top() -> str:
    """The way from the chosen language's front page to what all the languages share."""
    return "" if chosen() == ENGLISH else "../"


def own_name(code: str) -> str:
    with speaking(code):
        return tr_as("the name of this catalogue's language, in that language", "English")
