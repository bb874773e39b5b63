"""A web server for the tests and the benchmark. It compresses, and counts what it sends."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from .preview import Files

SUBFOLDER = "/some/folder/"


@dataclass
class Server:
    address: str = ""
    sent: list[tuple[str, int]] = field(default_factory=list)  # each path, and its bytes
    missing: list[str] = field(default_factory=list)
    withheld: str = ""  # the end of any file name to refuse, as a failing network would


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    """Serve a folder below SUBFOLDER. A browser may keep each file for a day."""
    server = Server()

    @cache
    def compressed(file: Path) -> bytes:
        return gzip.compress(file.read_bytes(), 6)

    class Handler(Files):
        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            self.directory = str(folder)
            file = Path(self.translate_path(path.removeprefix(SUBFOLDER)))
            if server.withheld and path.endswith(server.withheld):
                return self.send_error(503)
            if not (path.startswith(SUBFOLDER) and file.is_file()):
                server.missing.append(path)
                return self.send_error(404)
            body = compressed(file)
            server.sent.append((path, len(body)))
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(file))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=86400")
            self.end_headers()
            with suppress(ConnectionError):  # The browser has left the page.
                self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        server.address = f"http://127.0.0.1:{http.server_port}{SUBFOLDER}"
        Thread(target=http.serve_forever).start()
        try:
            yield server
        finally:
            http.shutdown()
