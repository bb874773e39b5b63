"""Start JupyterLab in the learner's folder."""

import os
from pathlib import Path
from urllib.parse import quote

# Jupyter's own settings may name another folder in any of these ways. Ours must win.
ROOT_OPTIONS = ["--ServerApp.root_dir", "--FileContentsManager.root_dir"]
FOLDER_OPTIONS = [*ROOT_OPTIONS, "--notebook-dir", "--ServerApp.notebook_dir"]


def takes_a_value(option: str) -> bool:
    """Every option of JupyterLab's does, except its flags."""
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    return option.lstrip("-") not in {*LabApp.flags, *server_flags, "help-all", "version"}


def take_options(arguments: list[str], ours: set[str]) -> tuple[list[str], list[str]]:
    """Take out each `--option value` of JupyterLab's, so that no value is read as a folder."""
    others, taken, waiting = [], [], list(arguments)
    while waiting:
        word = waiting.pop(0)
        bare = word.startswith("--") and "=" not in word and word not in {*ours, "--"}
        if bare and waiting and not waiting[0].startswith("--") and takes_a_value(word):
            taken.append(f"{word}={waiting.pop(0)}")
        else:
            others.append(word)
    return others, taken


def launch(folder: Path, notebook: str, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    defaults = dict.fromkeys(ROOT_OPTIONS, str(folder)) | {
        "--FileContentsManager.preferred_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{quote(notebook)}",
    }
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    os.chdir(folder)
    LabApp.launch_instance([*ours, *options])
