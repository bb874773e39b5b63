"""The lessons speak to a reader in JupyterLab. Make their instructions true on the site."""

import re

ONLY_IN_JUPYTER = re.compile(
    r"Shift\+Enter|Ctrl\+S|Run All Cells|Double-click this cell|Save your open lessons"
    r"|[Rr]un the cell above"
)
REWORDED = {
    r"(\*\*A good place to stop\.\*\*).*": r"\1 Your answers are kept on this device.",
    r" ?Answer with a letter in quotes[^.]*\.": "",
    r"[A-Z][^.?\n]* in place of the three dots, and run the cell\.": (
        "Type a number or a calculation in the box, and press *Check*."
    ),
}
FOLDED = "<details>\n<summary>If you are using the notebook</summary>\n\n{}\n\n</details>"


def _paragraph(text: str) -> str:
    if not ONLY_IN_JUPYTER.search(text):
        return text
    if not text.startswith("- "):
        return FOLDED.format(text)
    return "\n".join(
        item.replace("- ", "- *In the notebook:* ", 1) if ONLY_IN_JUPYTER.search(item) else item
        for item in text.splitlines()
    )


def for_the_site(markdown: str) -> str:
    """Reword the instructions that have a counterpart here, and fold or label the rest."""
    for pattern, replacement in REWORDED.items():
        markdown = re.sub(pattern, replacement, markdown)
    return "\n\n".join(map(_paragraph, markdown.split("\n\n")))
