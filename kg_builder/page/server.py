"""Puts the page on a socket."""

import errno
import socket
from pathlib import Path

import uvicorn

from kg_builder.page.api import make_app
from kg_builder.page.guard import is_loopback
from kg_builder.page.live import LiveCourse
from kg_core.errors import KgBuilderError

USUAL_PORT = 8765


class PageServer:
    """Listens from the moment it is made, and answers once `run` is called. Off loopback it is read-only."""

    def __init__(self, course: Path, host: str = "127.0.0.1", port: int | None = None) -> None:
        """With no `port` it takes the usual one or, if that is in use, any."""
        self.live = LiveCourse(course)
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.local = is_loopback(address)
        name = _own_name() if address in ("0.0.0.0", "::") else address
        self.url = f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
        app = make_app(self.live, local=self.local)
        settings = uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
        self._server = uvicorn.Server(settings)

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _own_name() -> str:
    """This computer's address on its network, or else its name, which fewer phones can look up."""
    name = socket.gethostname()
    try:
        return next((address for address in socket.gethostbyname_ex(name)[2] if not is_loopback(address)), name)
    except OSError:
        return name


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise KgBuilderError(
                f"{host} is not an address of this computer. For a class, use --host 0.0.0.0."
            ) from error
        if port is not None:
            raise KgBuilderError(f"Port {port} is in use or reserved. Choose another, or leave --port out.") from error
        return _listen(host, 0)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small reply waits 40 ms
    return listener
