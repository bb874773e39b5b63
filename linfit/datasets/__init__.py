"""The small tables that the lessons use. docs/data.md gives their sources, units and terms."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..inputs import DataError
from ..support.languages import deferred, listing, tr

if TYPE_CHECKING:
    import pandas as pd

FOLDER = Path(__file__).parent
CREDITS = {
    "ames": deferred("House sales in Ames, Iowa, 2006 to 2010. Dean De Cock (2011)."),
    "anscombe": deferred("Four data sets constructed by Francis Anscombe (1973)."),
    "cars": deferred("Stopping distances of cars in the 1920s. Mordecai Ezekiel (1930)."),
    "datasaurus": deferred("A data set constructed by Alberto Cairo (2016)."),
    "fares": deferred(
        "Simulated: fare = 3 + 1.5 × distance + 8 if premium + normal noise of SD 1.5."
    ),
    "galton": deferred("Heights of parents and adult children, in inches. Francis Galton (1886)."),
    "houses": deferred("Twelve house sales in Ames, Iowa, 2006 to 2010. Dean De Cock (2011)."),
    "longley": deferred("The United States economy, 1947 to 1962. James Longley (1967)."),
    "penguins": deferred(
        "Penguins near Palmer Station. Kristen Gorman and the Palmer Station LTER (2014)."
    ),
    "puromycin": deferred(
        "Rates of an enzyme's reaction, with and without puromycin. M. A. Treloar (1974)."
    ),
}
FILES = (
    *("pendulum", "timings", "decay", "background", "resistor", "meters", "calibration"),
    "spring",
    "formaldehyde",  # the only one that is not simulated
)


def example_file(name: str = "pendulum") -> Path:
    """A file of measurements, laid out in the way that a lab's files are."""
    if name not in FILES:
        raise DataError(
            "There is no example file {name!r}. Choose from {choices}.",
            name=name,
            choices=listing(FILES),
        )
    return FOLDER / f"{name}.csv"


def load_dataset(name: str) -> "pd.DataFrame":
    """A bundled table, as a new DataFrame. Its source is in `.attrs["credit"]`."""
    import pandas as pd

    if name not in CREDITS:
        raise DataError(
            "There is no data set called {name!r}. Choose from {choices}.",
            name=name,
            choices=listing(CREDITS),
        )
    table = pd.read_csv(FOLDER / f"{name}.csv")
    table.attrs["credit"] = tr(CREDITS[name])
    return table
