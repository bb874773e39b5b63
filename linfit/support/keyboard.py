"""What a Chinese or Japanese keyboard types, as the plain characters that were meant.

Unicode's own folding, NFKC, does too much and too little: it turns 3² into 32, and leaves 。 alone.
The marks 、 and ・ are left as they are, because each can stand for several signs.
"""

FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
KEYS = {  # what is typed in place of each plain character
    " ": "\u3000",
    ".": "。｡",
    "-": "ーｰ−﹣",
    "[": "【「",
    "]": "】」",
    "<": "《",
    ">": "》",
    '"': "“”",
    "'": "‘’",
    "¥": "￥",
    "£": "￡",
}
KEYBOARD = FULL_WIDTH | {ord(typed): key for key, forms in KEYS.items() for typed in forms}


def plain(text: str) -> str:
    """－０。７５ becomes -0.75. Use it to read or compare, and not on words that will be shown."""
    return text.replace("——", "-").translate(KEYBOARD)  # In Chinese, Shift and - type two dashes.
