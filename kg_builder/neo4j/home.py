"""The local server's folder: its data, its settings and its password. Only the user can enter it."""

import hashlib
import secrets
import socket
from dataclasses import dataclass
from pathlib import Path

import msgspec

from kg_builder.neo4j.server import Neo4jServer
from kg_core.cache import replacing

_LOOPBACK = "127.0.0.1"
_HASH_ROUNDS = 1024
_LOGIN_SECONDS = 60  # it is known to be there, and its first login is slow on a busy laptop
# The content policy keeps Browser from loading analytics and web fonts, which also stall where they are blocked.
_SETTINGS = """\
server.default_listen_address={host}
server.default_advertised_address={host}
server.bolt.listen_address=:{bolt}
server.bolt.advertised_address=:{bolt}
server.http.listen_address=:{http}
server.http.advertised_address=:{http}
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
client.allow_telemetry=false
dbms.security.http_static_content_security_policy_header=default-src 'self' data: blob:; script-src 'self'; \
style-src 'self' 'unsafe-inline'; connect-src 'self' ws://{host}:{bolt}; object-src 'none'; frame-ancestors 'none'
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
server.memory.pagecache.size=128m
db.tx_log.preallocate=false
db.tx_log.rotation.size=32m
db.tx_log.rotation.retention_policy=keep_none
"""


@dataclass(frozen=True, slots=True)
class Running:
    """A server that was started. Process ids are reused, so its start time goes with it."""

    pid: int
    started: float
    bolt: int
    http: int


class Home:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        self.folder = folder = folder.resolve()
        self.settings = folder / "conf" / "neo4j.conf"
        self.web = folder / "web-root"
        self.log = folder / "console.log"
        self.password_file = folder / "password.txt"
        self._running_file = folder / "running.json"

    def configure(self) -> tuple[int, int]:
        """Readies the folder for a start. Gives the Bolt and HTTP ports, which are the last ones if still free."""
        if not self.password_file.exists():
            write_private(self.password_file, secrets.token_urlsafe(18))
        write_private(self.folder / "data" / "dbms" / "auth.ini", _first_login(self._password()))
        last = self.last_run()
        with _reserve(last.bolt if last else 0) as first, _reserve(last.http if last else 0) as second:
            bolt, http = first.getsockname()[1], second.getsockname()[1]
        write_private(self.settings, _SETTINGS.format(host=_LOOPBACK, bolt=bolt, http=http))
        return bolt, http

    def note(self, running: Running) -> None:
        write_private(self._running_file, msgspec.json.encode(running).decode())

    def last_run(self) -> Running | None:
        try:
            return msgspec.json.decode(self._running_file.read_bytes(), type=Running)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def server(self, running: Running) -> Neo4jServer:
        return Neo4jServer(f"bolt://{_LOOPBACK}:{running.bolt}", "neo4j", self._password(), "neo4j", _LOGIN_SECONDS)

    def browser_url(self, running: Running) -> str:
        return f"http://{_LOOPBACK}:{running.http}/browser/"

    def _password(self) -> str:
        return self.password_file.read_text(encoding="utf-8-sig").strip()


def write_private(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.touch(0o600)
        scratch.write_text(text, encoding="utf-8", newline="\n")


def _first_login(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes.

    That command would show the password in the process list, and without the file a new server accepts neo4j/neo4j.
    """
    salt = secrets.token_bytes(32)
    hashed = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        hashed = hashlib.sha256(hashed).digest()
    return f"neo4j:SHA-256,{hashed.hex()},{salt.hex()},{_HASH_ROUNDS}:\n"


def _reserve(preferred: int) -> socket.socket:
    """Browser keeps a user's saved queries by port, so the same port is worth having again."""
    try:
        return socket.create_server((_LOOPBACK, preferred))
    except OSError:
        return socket.create_server((_LOOPBACK, 0))
