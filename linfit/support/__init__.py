"""What the helper needs besides mathematics. A fit passes through these files in order:

    columns.py        lists, arrays and pandas objects, as columns of floats
    weighting.py      sigma or weights, checked
    data.py           all of that as one checked record, and the new x of a prediction
    solutions.py      the line formula or QR, on numbers that are moved near 0
    blocks.py         a long line, a part at a time
    record.py         what a Fit holds, and what counts as 0
    distributions.py  t, F and χ², from SciPy
    display.py        a result, as text or as a table

stopping.py decides when gradient descent has arrived. languages.py puts every message into the
chosen language, and widths.py lines up and wraps text in any script. typed.py and keyboard.py read
what a learner types, uncertainty.py writes a value with its ±, and files.py writes a user's file so
that nothing is lost.
"""
