"""`neo4j browse`, run as a teacher runs it."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from kg_builder import pushed_courses
from kg_builder.neo4j.home import Home
from kg_builder.neo4j.jars import fetch, pinned_jars
from tests.exports.made_courses import make_course

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and permissions")


@contextmanager
def browsing(course, environment):
    """The running command, its server's process, and what it printed."""
    command = [sys.executable, "-m", "kg_builder", "neo4j", "browse", course.file, "--no-open"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as browse:
        try:
            printed = ""
            while "Ctrl-C" not in printed and (line := browse.stdout.readline()):
                printed += line
            (java,) = psutil.Process(browse.pid).children()
            yield browse, java, printed
        finally:
            browse.terminate()


def test_the_server_listens_on_loopback_only_and_reports_no_usage(local, cypher):
    listening = [link.laddr.ip for link in local.process.net_connections() if not link.raddr]
    assert [address.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"] * 2
    query = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert cypher(query) == [("false",), ("false",)]
    assert (local.home.folder.stat().st_mode & 0o777, local.home.password_file.stat().st_mode & 0o777) == (0o700, 0o600)
    assert local.server.password not in " ".join(local.process.cmdline())


def test_browse_is_shared_outlives_a_kill_keeps_its_data_and_stops_on_ctrl_c(kg, trees, tmp_path):
    jars = fetch(pinned_jars())
    shutil.copytree(jars, tmp_path / "cache" / "neo4j" / jars.name)
    environment = {**os.environ, "KG_BUILDER_CACHE": str(tmp_path / "cache")}
    home = Home(tmp_path / "cache" / "neo4j" / "server")
    other = make_course(tmp_path / "other.kg", ["gene"], course_id="other", title="Genes")

    with browsing(trees, environment) as (first, orphan, printed):
        assert home.password_file.read_text() not in printed
        assert "already running" in kg("neo4j", "browse", other.file, "--no-open", env=environment).stdout
        first.kill()
    try:
        with browsing(trees, environment) as (second, java, _):
            assert not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE
            assert [course.title for course in pushed_courses(home.server(home.last_run()))] == ["Genes", "Trees"]
            assert kg("neo4j", "remove", "Genes", "--local", env=environment).stdout == "Removed Genes.\n"
            second.send_signal(signal.SIGINT)
            assert second.wait(120) == 0
    finally:
        if orphan.is_running():
            orphan.kill()
    assert not java.is_running()
    assert home.log.read_text().rstrip().endswith("Stopped.")
