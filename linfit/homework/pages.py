"""Pages that stand alone, to read or to print. Jinja escapes all that is put into a template."""

import re
from html import escape
from unicodedata import normalize

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..support.languages import sentences, tr
from .svg import image, language_tag


def typeset(formula: str) -> Markup:
    """The style sheet draws hats and bars, since few fonts place them well on Greek letters."""
    html = re.sub(r"_([a-zαβ\d]+)", r"<sub>\1</sub>", escape(normalize("NFD", formula)))
    html = re.sub("(.)\N{COMBINING CIRCUMFLEX ACCENT}", r'<span class="hat \1">\1</span>', html)
    html = re.sub("(.)\N{COMBINING MACRON}", r'<span class="bar">\1</span>', html)
    return Markup(html)


TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, undefined=StrictUndefined
)
TEMPLATES.globals |= {"tr": tr, "sentences": sentences, "language": language_tag}
TEMPLATES.filters |= {"image": image, "typeset": typeset}


def render(name: str, **fields: object) -> str:
    return TEMPLATES.get_template(name).render(fields)
