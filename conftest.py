"""nbval runs a notebook in its own folder. A lesson may save a file, so give each an empty one."""

from tempfile import TemporaryDirectory
from typing import Any

import nbval.plugin


class InAnEmptyFolder(nbval.plugin.RunningKernel):
    def __init__(self, name: str, cwd: str, **options: Any) -> None:
        self.folder = TemporaryDirectory()
        try:
            super().__init__(name, cwd=self.folder.name, **options)
        except RuntimeError:  # Another worker can take a kernel's ports before it has bound them.
            super().__init__(name, cwd=self.folder.name, **options)

    def stop(self) -> None:
        super().stop()
        self.folder.cleanup()


nbval.plugin.RunningKernel = InAnEmptyFolder
