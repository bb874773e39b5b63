"""Keep each translation level with the English: python -m tools.translate [NOTEBOOK ...]

messages     finds what the package and the site say
documents    finds and replaces the words of a notebook or the README
checks       compares a translation's formulas, numbers and fields with the English
catalogues   keeps the .po files in linfit/locale
"""
