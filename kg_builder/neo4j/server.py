"""A Neo4j server, local or remote, and the ways in which reaching it fails."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kg_core.errors import KgBuilderError

if TYPE_CHECKING:
    from neo4j import Session

_CONNECT_SECONDS = 3
_RETRY_SECONDS = 10
_DISTANT_LOGIN_SECONDS = 15  # an encrypted login takes a dozen round trips, which may cross an ocean
_ADDRESS = re.compile(r"(?:bolt|neo4j)(?:\+ssc|\+s)?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::(?P<port>\d{1,5}))?/?(?:\?.*)?")


class Neo4jError(KgBuilderError):
    """Neo4j cannot be started or reached, or it refuses what was asked."""


@dataclass(frozen=True, slots=True)
class Neo4jServer:
    """Where a server is and how to log in. Without a `database`, the user's home database is used."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None
    login_seconds: float = _CONNECT_SECONDS

    def __post_init__(self) -> None:
        if "@" in self.uri:  # refused here, so that no message or repr ever shows it
            raise Neo4jError("NEO4J_URI holds a login. Take it out, and set NEO4J_USERNAME and NEO4J_PASSWORD.")
        if not (address := _ADDRESS.fullmatch(self.uri)) or int(address["port"] or 0) >= 1 << 16:
            raise Neo4jError(f"{self.uri} is not a Bolt address. Set NEO4J_URI to bolt://host:7687 or neo4j+s://host.")

    @classmethod
    def from_environment(cls, password: str | None = None) -> "Neo4jServer":
        """Reads NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."""
        password = os.environ.get("NEO4J_PASSWORD") if password is None else password
        if password is None:
            raise Neo4jError("NEO4J_PASSWORD is not set. Set it, or use `kg-builder neo4j browse` for a local server.")
        uri, username, database = (
            os.environ.get(f"NEO4J_{name}", "").strip() for name in ("URI", "USERNAME", "DATABASE")
        )
        uri = uri or "localhost:7687"
        uri = uri if "://" in uri else f"bolt://{uri}"
        seconds = _DISTANT_LOGIN_SECONDS if "+s" in uri else _CONNECT_SECONDS
        return cls(uri, username or "neo4j", password, database or None, seconds)

    @contextmanager
    def session(self) -> Iterator["Session"]:
        """A session of the official driver. Whatever goes wrong inside becomes a `Neo4jError`."""
        from neo4j import GraphDatabase, exceptions

        try:
            driver = GraphDatabase.driver(
                self.uri,
                auth=(self.username, self.password),
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=self.login_seconds,
                max_transaction_retry_time=_RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            with driver, driver.session(database=self.database) as session:
                session.run("RETURN 1").consume()  # fails at once, where a transaction would retry
                yield session
        except exceptions.AuthError as error:
            raise Neo4jError(
                f'{self.uri} refused the password of "{self.username}". Check NEO4J_USERNAME and NEO4J_PASSWORD.'
            ) from error
        except exceptions.Neo4jError as error:
            raise Neo4jError(f"{self.uri} refused: {self._explain(error.code, error.message)}") from error
        except exceptions.ConfigurationError as error:
            raise Neo4jError(
                f"{self.uri} cannot be used ({error}). Check NEO4J_URI; Neo4j must be 5.7 or later."
            ) from error
        except (exceptions.DriverError, OSError) as error:
            hint = "whether its certificate is trusted" if "+s" in self.uri else "the Bolt port, usually 7687"
            raise Neo4jError(
                f"No Neo4j answers at {self.uri}. Start it and check NEO4J_URI ({hint}), "
                "or use `kg-builder neo4j browse` for a local server."
            ) from error

    def _explain(self, code: str | None, message: str | None) -> str:
        if code == "Neo.ClientError.Database.DatabaseNotFound":
            return f'it has no database "{self.database}". Check NEO4J_DATABASE, or leave it unset.'
        if code == "Neo.ClientError.Security.CredentialsExpired":
            return "its first password must be changed. Log in once with Neo4j Browser, then set NEO4J_PASSWORD."
        if code and "OutOfMemory" in code:
            return "the course does not fit in one transaction. Raise server.memory.heap.max_size there."
        return f"{(message or str(code)).splitlines()[0].rstrip('.')}. Nothing was changed."
