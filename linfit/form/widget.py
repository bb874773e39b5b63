"""The form in a notebook: from the learner's own file to a report, and the code for it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path, PureWindowsPath
from typing import Any, Self

import anywidget
import ipywidgets as widgets
import traitlets

from ..datasets import FOLDER
from ..drawing import plots
from ..drawing.controls import Menu
from ..drawing.explorer import Button, Explorer, Settings
from ..drawing.notebook import ExplorerWidget
from ..drawing.scenes import Board, Scene
from ..inputs import DataError
from ..lab import Report
from ..lab.wording import saved
from ..support.files import write_new
from ..support.languages import sentences, tr, tr_as
from ..tables import Doubt, Options, Reading, read
from . import controls, previews, program

UPLOADS = Path("uploads")
FIGURE = Path("fit.png")
CARS = str(FOLDER / "cars.csv")
HEIGHT = 215  # of the picture, in pixels
TABS = ["fit", "table", "file", "lab", "code"]
BAR = ["x", "y", "last_trial", "model", "degree", "origin", "log_x", "log_y"]
BARS = ["sigma", "typed_sigma", "sigma_x", "typed_sigma_x"]
QUESTIONS = ["expected", "readings", "reading_sigma"]
NO_ROWS = {"header": None, "rows": None, "leave_out": ""}


class Upload(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("form.css").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(10_000_000).tag(sync=True)  # Jupyter drops a message over 10 MiB.
    file = traitlets.Dict().tag(sync=True, echo_update=False)  # emptied once its fit is shown


class Form(ExplorerWidget):
    """An explorer with a file behind it. `code` is what it ran, and `report` is what that gave."""

    def __init__(self, path: str, options: Settings) -> None:
        self.reading = Reading(trouble=DataError("No file yet."))
        self.report: Report | None = None
        self.trouble: DataError | None = None
        self.path = self.call = self.code = self.remark = self.last_upload = ""
        self.chosen: Settings = {}  # what the code was last written from
        self.made: dict[str, Any] = {}  # and the variables that it made
        self.saved_at = 0  # when the file had last been saved, as it was read
        self.defaults = {k: v for k, v in vars(Options()).items() if k != "columns"}
        self.form = controls.for_reading() | controls.for_columns([]) | controls.for_fitting()
        given = vars(Options(**options))  # for the learner's first file, and no other
        self.first_options = {name: self.form[name].accept(given[name]) for name in self.defaults}
        self.upload = Upload(label=tr("upload a file"))
        self.name = widgets.Text(
            path,
            description=tr("file name"),
            placeholder=tr("or type one"),
            continuous_update=False,
        )
        self.message, self.answers = widgets.HTML(), widgets.HBox()
        self.notice = widgets.VBox([self.message, self.answers]).add_class("linfit-notice")
        self.preview, self.file_view, self.listing = [
            widgets.HTML().add_class("linfit-listing") for _ in range(3)
        ]
        self.tabs, self.unfitted = widgets.Tab(), widgets.VBox()
        buttons = {
            "reload": Button(tr("reload"), self._reload),
            "save": Button(tr("save figure"), self._save),
        }
        title, state = tr("your own data"), {"tab": "fit"}
        super().__init__(Explorer(title, self._draw, self.form, state, buttons, lines=4))
        self._arrange()
        self.upload.observe(partial(self.act, self._uploaded), "file")
        self.name.observe(partial(self.act, self._named), "value")
        self.tabs.observe(lambda change: self.set(tab=TABS[change.new]), "selected_index")
        self.act(self._named)

    def _arrange(self) -> None:
        def row(style: str, names: Any) -> widgets.HBox:
            return widgets.HBox([self.controls[name] for name in names]).add_class(style)

        reload, save = self.buttons.values()
        top = widgets.HBox([self.upload, self.name, reload, self.controls["leave_out"], save])
        file = widgets.VBox([row("linfit-options", self.defaults), self.file_view])
        lab = widgets.VBox([row("linfit-bars", BARS), row("linfit-questions", QUESTIONS)])
        table = widgets.VBox([row("linfit-labels", ["xlabel", "ylabel"]), self.preview])
        self.tabs.children = [self.unfitted, table, file, lab, self.listing]
        self.tabs.titles = [
            tr_as("tab", "fit"),
            tr_as("tab", "table"),
            tr_as("tab", "file"),
            tr_as("tab", "lab"),
            tr_as("tab", "code"),
        ]
        choices = row("linfit-choices", BAR)
        self.children = [top.add_class("linfit-top"), choices, self.notice, self.tabs, self.canvas]
        self.add_class("linfit-form").add_class("mathjax_ignore")

    def set(self, **changes: Any) -> Self:
        """Change several settings at once. They include the options for reading the file."""
        options = {k: self.form[k].accept(changes.pop(k)) for k in self.defaults.keys() & changes}
        if options:
            self.act(partial(self._read_again, options))
        if "y" in changes:  # Trials, uncertainties and a label belong to one column.
            sigma = program.uncertainty_of(changes["y"], list(self.reading.table))
            changes = {"last_trial": "", "sigma": sigma, "typed_sigma": "", "ylabel": ""} | changes
        if "x" in changes:
            changes = {"sigma_x": "", "typed_sigma_x": "", "xlabel": ""} | changes
        for menu, box in zip(BARS[::2], BARS[1::2]):  # Each takes the other's place.
            if changes.get(menu) or changes.get(box):
                changes[box if changes.get(menu) else menu] = ""
        return super().set(**changes) if changes else self

    # Actions. Each takes the settings, and returns those that it changes.

    def _named(self, now: Settings, is_corrected: bool = False) -> Settings:
        """Another file starts afresh. A corrected one keeps the choices that name no row."""
        self.path, self.saved_at = self.name.value.strip().strip('"'), 0  # Windows quotes a path.
        fresh = self._fresh() | (self.first_options if self.path else self.defaults)
        changes = self._read(now | NO_ROWS if is_corrected else fresh)
        if self.path and self.saved_at:
            self.first_options = self.defaults
        return changes

    def _uploaded(self, now: Settings) -> Settings:
        """Put an upload beside the notebook, where the code will find it."""
        name, size, content = (self.upload.file[key] for key in ("name", "size", "content"))
        try:
            if content is None:
                raise DataError(
                    "{name} is {size:.1f} MB, too large to upload through Jupyter. Copy it into "
                    "the folder of this notebook, and type its file name in the box above.",
                    name=name,
                    size=size / 1e6,
                )
            UPLOADS.mkdir(exist_ok=True)
            path = write_new(UPLOADS / PureWindowsPath(name).name, bytes(content))
        except (DataError, OSError) as error:
            self.name.value = self.path = ""
            return self._adopt(Reading(trouble=DataError(str(error))), now)
        self.name.value = path.as_posix()
        before, self.last_upload = self.last_upload, name
        return self._named(now, is_corrected=name == before)

    def _read_again(self, options: Settings, now: Settings) -> Settings:
        sheet = now["sheet"] or next(iter(self.reading.sheets), None)
        is_turned = options.get("transpose", now["transpose"]) != now["transpose"]
        if is_turned or options.get("sheet", sheet) != sheet:  # Then this is another table.
            now = now | NO_ROWS | {"read_as": None}
        return self._read(now | options)

    def _reload(self, now: Settings) -> Settings:
        if Path(self.path).parent == UPLOADS:
            self.remark = tr(
                "{path} is a copy of your file. If you have corrected the original, upload it "
                "again.",
                path=self.path,
            )
        return self._read(now)

    def _read(self, now: Settings) -> Settings:
        path, before, self.saved_at = self.path or CARS, self.saved_at, 0
        with suppress(OSError, RuntimeError, ValueError):  # The reader will say what is wrong.
            self.saved_at = Path(path).expanduser().stat().st_mtime_ns
        if before and self.saved_at != before and now != now | NO_ROWS:
            self.remark = tr("The file has changed, so the row numbers that you gave were cleared.")
            now = now | NO_ROWS
        try:
            options = Options(**{name: now[name] for name in self.defaults})
        except DataError as error:
            return self._adopt(replace(self.reading, trouble=error), now)
        self.call = options.call(path)
        return self._adopt(read(path, options), now)

    def _adopt(self, reading: Reading, now: Settings) -> Settings:
        """Show this reading. The choices stay, if it has their columns."""
        self.reading, self.chosen, table = reading, {}, reading.table
        self.preview.value = previews.table_html(reading)
        self.file_view.value = previews.file_html(reading)
        usable = [
            n for n, column in table.items() if column.dtype.kind != "O" or n in reading.questions
        ]
        if not reading.trouble and len(usable) < 2:
            reading.trouble = DataError(
                "A fit needs two columns of numbers, dates or times. Write them as numbers in the "
                "file. If the lines below were split wrongly, choose the separator in the file tab."
            )
        self.form |= (menus := controls.for_columns(usable if len(usable) > 1 else []))
        if all(now[name] in menu.options for name, menu in menus.items()):
            return now
        bars = {program.uncertainty_of(name, usable) for name in usable}
        x, y, *_ = sorted(usable, key=bars.__contains__) if len(usable) > 1 else ("", "")
        return now | self._fresh() | {"x": x, "y": y, "sigma": program.uncertainty_of(y, usable)}

    def _fresh(self) -> Settings:
        """The choices about a table, before the learner has made any."""
        names = [name for name in self.form if name not in self.defaults]
        return {name: self.form[name].value for name in names} | {"x": None}

    def _save(self, now: Settings) -> Settings:
        if not self.report:
            self.remark = tr("No figure was saved, because there is no fit yet.")
            return {}
        try:
            self.remark = saved(write_new(FIGURE, self.report.png()), FIGURE)
        except OSError as error:
            self.remark = tr(
                "The figure could not be saved in {folder}: {reason}.",
                folder=Path.cwd(),
                reason=error.strerror,
            )
        return {}

    # Running the code, and showing what it gave

    def _run(self, now: Settings) -> dict[str, Any]:
        """Run the lines until one is refused. Returns the variables that they made."""
        table, questions = self.reading.table, self.reading.questions
        asked = [questions[now[name]] for name in ("x", "y", *BARS[::2]) if now[name] in questions]
        self.trouble, self.code = self.reading.trouble or next(iter(asked), None), ""
        if self.trouble:
            return {}
        made, lines = {"table": table.copy()}, [program.IMPORTS, f"table = {self.call}"]
        exec(program.IMPORTS, made)
        try:
            for line in program.steps(table, now):
                lines.append(line)
                exec(line, made)
        except DataError as error:
            self.trouble = error
        self.code = "\n".join([*lines, "report"] if "report" in made else lines)
        return made

    def _draw(self, tab: str, **now: Any) -> Scene:
        if now != self.chosen:
            self.report, self.chosen = None, {}
            self.made, self.chosen = self._run(now), now
        self.report = report = self.made.get("report")
        if report:
            scene, (model, *parameters, meaning) = report.scene(), report.summary
            found = ["; ".join(map(str.strip, parameters)), *map(str, report.results), meaning]
            words = [*found, *report.checks]
            words = words if tab == "lab" else [model, *words, report.source]
        else:
            scene, words = Scene(Board([]), []), [str(self.trouble)]
            with suppress(DataError, KeyError):  # The bare points may show why a fit was refused.
                x, y = (
                    self.made["table"][program.fitted_name(now, axis, now[axis])] for axis in "xy"
                )
                scene = plots.side_by_side(plots.of_data(x, y))
        return Scene(replace(scene.board, height=HEIGHT), scene.marks, words)

    def _answer_button(self, meaning: str, options: Settings) -> widgets.Button:
        button = widgets.Button(description=meaning, layout={"width": "auto"})
        button.on_click(lambda _: self.set(**options))
        return button

    def _show(self) -> None:
        now, told = self.settings, [self.trouble, self.reading.other_sheets]
        message, self.remark = sentences(self.remark, *map(str, filter(None, told))), ""
        answers = [answer for asked in told if isinstance(asked, Doubt) for answer in asked.answers]
        self.message.value = escape(message)
        self.answers.children = [self._answer_button(*answer) for answer in answers]
        self.notice.layout.display = None if message else "none"
        is_drawn = self.scene.marks and now["tab"] in ("fit", "lab")
        self.canvas.layout.display = None if is_drawn else "none"
        (self.remove_class if self.report else self.add_class)("linfit-refused")
        self.unfitted.children = [] if self.scene.marks else [self.file_view]
        self.listing.value = f"<pre>{escape(self.code)}</pre>"
        self.controls["degree"].disabled = self.controls["origin"].disabled = now["model"] != "line"
        for name, position in self.session.positions.items():
            if isinstance(menu := self.form[name], Menu):
                more = [*(self.reading.sheets if name == "sheet" else ()), position]
                others = [(str(one), one) for one in dict.fromkeys(more) if one not in menu.options]
                if (options := (*menu.named_options, *others)) != self.controls[name].options:
                    self.controls[name].options = options
        if self.tabs.children:
            self.tabs.selected_index = TABS.index(now["tab"])
        super()._show()
        self.upload.file = {}
