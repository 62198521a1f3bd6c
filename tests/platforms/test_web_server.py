import mimetypes
import shutil
import subprocess
import sys
from contextlib import closing

import platformdirs
import pytest
from platformdirs.macos import MacOS

from rulekit.web import addresses, screens
from rulekit.web.data_folder import data_folder
from rulekit.web.pages import STATIC
from rulekit.web.store import Store
from tests.web.serving import in_thread, next_frame

TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
# It runs in a network of its own, which has nothing but the loopback.
ON_EVERY_ADDRESS = """
import fcntl, socket, struct, subprocess, sys, urllib.request
SET_FLAGS, UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
command = [sys.executable, "-m", "rulekit", "serve", "--host", "::", "--data", sys.argv[1]]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        advertised = server.stdout.readline().split()[-1]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for url in (advertised, "http://[::1]:8000/"):
            print(url, direct.open(url, timeout=60).status)
    finally:
        server.kill()
"""


def test_files_have_their_own_types_whatever_the_system_says(tmp_path, monkeypatch):
    mimetypes.guess_type("starts-the.table")
    for suffix in TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    files = [path.relative_to(STATIC) for path in STATIC.rglob("*") if path.is_file()]
    paths = {f"/static/{file.as_posix()}": file.suffix for file in files}
    with in_thread(tmp_path) as client:
        for path, suffix in (paths | {"/": ".html", "/table": ".html"}).items():
            assert client.http.get(path).headers["content-type"].split(";")[0] == TYPES[suffix]


def test_a_server_on_every_ipv6_address_answers_at_the_ipv4_link_that_it_prints(tmp_path):
    alone = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*alone, "true"]).returncode:
        pytest.skip("this system gives a test no network of its own")
    command = [*alone, sys.executable, "-c", ON_EVERY_ADDRESS, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.stdout == "http://127.0.0.1:8000/ 200\nhttp://[::1]:8000/ 200\n", done.stderr


@pytest.mark.parametrize(
    ("host", "takes_ipv4", "link"),
    [("::", True, "192.168.0.7"), ("::", False, "[fd00::7]"), ("0.0.0.0", True, "192.168.0.7")],
)
def test_a_link_has_an_address_of_a_kind_that_the_server_takes(monkeypatch, host, takes_ipv4, link):
    own = [("fe80::7", 0, 2), ("fd00::7", 0, 0), "127.0.0.1", "192.168.0.7"]
    adapter = addresses.ifaddr.Adapter("a", "a", [addresses.ifaddr.IP(ip, 8, "a") for ip in own])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    assert addresses.Addresses(host, 80, None, takes_ipv4).for_links() == f"http://{link}:80"


def test_without_orjson_a_screen_gets_the_same_frames(tmp_path, monkeypatch):
    def welcome():
        with client.socket(token) as socket:
            frame = next_frame(socket, "table")
            next_frame(socket, "here")
            return frame

    with in_thread(tmp_path) as client:
        token = client.tokens("crazy-eights", names=["Zoë 🦊", "Ben"])[0]
        usual = welcome()
        monkeypatch.setattr(screens, "_HAS_ORJSON", False)
        monkeypatch.delattr(screens, "orjson", raising=False)
        assert welcome() == usual and usual["seats"][0]["name"] == "Zoë 🦊"


def test_the_database_asks_macos_for_full_syncs(tmp_path):
    with closing(Store(tmp_path)) as store:
        assert store._database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_macos_tables_of_the_first_release_are_still_found(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    monkeypatch.setenv("HOME", str(tmp_path))
    for variable in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(variable, raising=False)
    assert data_folder() == tmp_path / "Library/Application Support/rulekit"
    Store(tmp_path / ".local/share/rulekit").close()
    assert data_folder() == tmp_path / ".local/share/rulekit"
