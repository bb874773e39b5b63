"""For pandas: named NumPy arrays. The course's files were read when the site was built."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from linfit import DataError

from ..words import tr
from . import NeedsNotebook, lacking

TABLES = Path(__file__).with_name("tables.json")  # by the file's name, and then by column


class Series(np.ndarray):
    __getattr__ = lacking("pandas.Series")
    name: str | None
    attrs: dict[str, Any] = {}

    def __new__(cls, values: Any, name: str | None = None) -> "Series":
        series = np.array(values).view(cls)
        series.name = name
        return series

    def __array_finalize__(self, source: Any) -> None:
        self.name = getattr(source, "name", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return Series(array, self.name) if array.ndim else np.asarray(array)[()]

    def rename(self, name: str) -> "Series":
        return Series(self, name)

    def to_numpy(self) -> Any:
        return np.array(self)

    def var(self, *arguments: Any, **options: Any) -> Any:
        """Unlike NumPy, pandas divides by n − 1."""
        return self.to_numpy().var(*arguments, **{"ddof": 1} | options)

    def std(self, *arguments: Any, **options: Any) -> Any:
        return np.sqrt(self.var(*arguments, **options))


class Categorical:
    """A column of text, as linfit.fit reads one from a table."""

    dtype = "category"

    def __init__(self, series: Series) -> None:
        levels, codes = np.unique(series.to_numpy(), return_inverse=True)
        self.name, self.attrs = series.name, series.attrs
        self.cat = SimpleNamespace(categories=levels.tolist(), codes=Series(codes))


def _written(cell: Any) -> str:
    return cell if isinstance(cell, str) else f"{cell:.7g}"


class DataFrame:
    __getattr__ = lacking("pandas.DataFrame")

    def __init__(self, columns: Mapping[str, Any]) -> None:
        self._columns = {name: Series(values, name) for name, values in columns.items()}

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self._columns)

    def __len__(self) -> int:
        return len(self[self.columns[0]])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, list):
            return DataFrame({name: self[name] for name in key})
        if isinstance(key, np.ndarray | slice):
            return DataFrame({name: values[key] for name, values in self._columns.items()})
        return self._columns[key]

    def __setitem__(self, name: str, values: Any) -> None:
        self._columns[name] = Series(np.broadcast_to(values, len(self)), name)

    def items(self) -> Iterator[tuple[str, Any]]:
        for name, series in self._columns.items():
            yield name, Categorical(series) if series.dtype.kind == "U" else series

    def head(self, n: int = 5) -> "DataFrame":
        return self[:n]

    def to_numpy(self) -> Any:
        return np.column_stack([series.to_numpy() for series in self._columns.values()])

    def __repr__(self) -> str:
        cells = [[name, *map(_written, values[:20])] for name, values in self._columns.items()]
        padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in cells]
        more = [tr("({rows} rows in all)", rows=len(self))] if len(self) > 20 else []
        return "\n".join([*map("  ".join, zip(*padded)), *more])


def read_table(path: Any, **options: Any) -> DataFrame:
    tables = json.loads(TABLES.read_bytes())
    if options or Path(path).name not in tables:
        raise NeedsNotebook(tr("read_table for files of your own, or its options"))
    return DataFrame(tables[Path(path).name])


def load_dataset(name: str) -> DataFrame:
    try:
        return read_table(f"{name}.csv")
    except NeedsNotebook:
        raise DataError(tr("There is no data set called {name!r}.", name=name)) from None
