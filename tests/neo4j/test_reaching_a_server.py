"""Each way of failing to reach or fetch Neo4j has its own message."""

import hashlib
import socket
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kg_builder import Neo4jError, Neo4jServer
from kg_builder.neo4j.jars import Jar, fetch
from kg_builder.neo4j.java import find_java


@pytest.mark.parametrize("scheme", ["bolt", "neo4j", "neo4j+s"])
def test_a_port_where_nothing_listens_is_named(trees, scheme):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        uri = f"{scheme}://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(Neo4jError, match="No Neo4j answers at") as raised:
            trees.push(Neo4jServer(uri, "neo4j", "unused"))
    assert uri in str(raised.value)


def test_a_server_that_never_answers_is_given_up(trees):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Neo4jError, match="No Neo4j answers"):
        trees.push(Neo4jServer(f"bolt://127.0.0.1:{silent.getsockname()[1]}", "neo4j", "unused"))


def test_wrong_settings_say_which_to_change(trees, local):
    for change, message in [
        ({"uri": local.browser_url}, "not a Bolt address"),
        ({"uri": local.browser_url.replace("http", "bolt").removesuffix("/browser/")}, "the Bolt port"),
        ({"database": "physics"}, 'no database "physics"'),
        ({"password": "neo4j"}, "refused the password"),
    ]:
        with pytest.raises(Neo4jError, match=message):
            trees.push(replace(local.server, **change))


def test_a_password_is_never_printed(kg, trees, login, server):
    for change in [{"NEO4J_PASSWORD": "hunter22"}, {"NEO4J_URI": server.uri.replace("//", "//neo4j:hunter22@")}]:
        failed = kg("neo4j", "push", trees.file, env={**login, **change})
        assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
        assert "NEO4J_PASSWORD" in failed.stderr
        assert "hunter22" not in failed.stderr
    assert server.password not in repr(server)


def test_the_environment_names_the_server(monkeypatch):
    for name, value in {"URI": " db.example:7687 ", "USERNAME": "", "DATABASE": "", "PASSWORD": " p "}.items():
        monkeypatch.setenv(f"NEO4J_{name}", value)
    assert Neo4jServer.from_environment() == Neo4jServer("bolt://db.example:7687", "neo4j", " p ", None)
    monkeypatch.delenv("NEO4J_PASSWORD")
    with pytest.raises(Neo4jError, match="NEO4J_PASSWORD is not set"):
        Neo4jServer.from_environment()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Java is a shell script")
@pytest.mark.parametrize(
    ("says", "message"),
    [(None, "has none"), ("Unable to locate a Java Runtime.", "has none"), ('java version "1.8.0_401"', "has Java 8")],
)
def test_a_missing_or_old_java_says_what_to_install(monkeypatch, tmp_path, says, message):
    if says:
        (tmp_path / "java").write_text(f"#!/bin/sh\necho '{says}' >&2\n")
        (tmp_path / "java").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "gone"))
    with pytest.raises(Neo4jError, match=f"{message}.*Install Temurin"):
        find_java()


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """The one jar of a Maven repository on loopback."""
    served = tmp_path / "org" / "tiny" / "1.0" / "tiny-1.0.jar"
    served.parent.mkdir(parents=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as http:
        threading.Thread(target=http.serve_forever, args=[0.05]).start()
        monkeypatch.setenv("KG_BUILDER_MAVEN", f"http://127.0.0.1:{http.server_port}/")
        monkeypatch.setenv("KG_BUILDER_CACHE", str(tmp_path / "cache"))
        yield served
        http.shutdown()


def test_only_the_pinned_bytes_are_kept_and_a_damaged_jar_heals(mirror):
    jars = [Jar(hashlib.sha256(b"whole").hexdigest(), "org", "tiny", "1.0")]
    with pytest.raises(Neo4jError, match="cannot be fetched"):
        fetch(jars)
    mirror.write_bytes(b"other")
    with pytest.raises(Neo4jError, match="wrong checksum"):
        fetch(jars)
    mirror.write_bytes(b"whole")
    (fetched,) = fetch(jars).iterdir()
    fetched.write_bytes(b"who")
    fetch(jars)
    mirror.unlink()
    assert (fetch(jars) / "tiny-1.0.jar").read_bytes() == b"whole"
