"""read_table beside pandas.read_csv, on the same files of plain numbers."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from linfit import read_table

from .timing import best_times, peak_bytes

SETTINGS = "Model,XY1\nScale,2\nUnits,V\n\n"
FILES = {  # rows, columns, what stands above the names, and what pandas must be told
    "100,000 × 2": (100_000, 2, "", {}),
    "100,000 × 2, below settings": (100_000, 2, SETTINGS, {}),
    "100,000 × 2, decimal commas": (100_000, 2, "", {"sep": ";", "decimal": ","}),
    "100,000 × 10": (100_000, 10, "", {}),
    "1,000,000 × 2": (1_000_000, 2, "", {}),
    "10 × 1,000": (10, 1000, "", {}),
    "10 × 4,000": (10, 4000, "", {}),
}


def table() -> Iterator[list[str]]:
    yield ["Rows × columns", "Time ÷ pandas'", "Peak memory ÷ pandas'"]
    with TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for name, (rows, columns, above, style) in FILES.items():
            values = np.random.default_rng(0).normal(0, 10, (rows, columns)).round(5)
            text = pd.DataFrame(values).add_prefix("x").to_csv(index=False, **style)
            path.write_text(above + text, newline="")
            ours = partial(read_table, path)
            theirs = partial(pd.read_csv, path, skiprows=above.count("\n"), **style)
            pd.testing.assert_frame_equal(ours(), theirs())
            times, memory = best_times([ours, theirs], 3), peak_bytes(ours) / peak_bytes(theirs)
            yield [name, f"{times[0] / times[1]:.1f}", f"{memory:.1f}"]
