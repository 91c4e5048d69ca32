"""A study behind a real nginx with HTTPS, all on loopback, and set up with the block in the docs."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from fontwright.reading.records import Protocol, Settings
from fontwright.reading.study import StudyStore
from fontwright.spaces import default_space

DOCS = Path(__file__).parents[2] / "docs" / "studies.md"
NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
# As in a distribution's own file, both logs are on. The second server is the first without its error_log line.
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log error.log info; events {{}}
http {{
    access_log access.log; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
    server {{ listen 127.0.0.1:{port} ssl; {block} }}
    server {{ listen 127.0.0.1:{careless_port} ssl; {careless_block} }}
}}
"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem"
    " -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
)


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


@pytest.fixture
def served(tmp_path):
    port, careless_port = free_ports()
    origin, settings = f"https://127.0.0.1:{port}", Settings(Protocol.DEFAULT, "en", 50, 0, 10.0, "Usual")
    store = StudyStore.create(tmp_path, "Pilot", settings, space=default_space().to_bytes(), usual=b"", numbered=1)
    command = [sys.executable, "-m", "fontwright", "study", "serve", tmp_path, "--public-url", origin, "--no-browser"]
    with subprocess.Popen([*command, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            listening = re.search(r"port (\d+)", server.stderr.readline())[1]
            block = re.search(r"```nginx\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
            block = block.replace(":8347", f":{listening}")
            careless_block = re.sub("error_log.*", "", block)
            (tmp_path / "nginx.conf").write_text(
                CONFIGURATION.format(port=port, block=block, careless_port=careless_port, careless_block=careless_block)
            )
            subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
            trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
                try:
                    while not (tmp_path / "nginx.pid").exists():  # written once it listens
                        assert nginx.poll() is None, (tmp_path / "error.log").read_text()
                        time.sleep(0.02)
                    with httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=120) as http:
                        yield SimpleNamespace(http=http, store=store, server=server, careless_port=careless_port)
                finally:
                    nginx.kill()
        finally:
            server.kill()


def test_a_link_stays_encrypted_and_out_of_the_logs(served, tmp_path):
    http, tokens = served.http, {"r": served.store.readers()[0].token, "study": served.store.study().token}

    def logged():
        http.get("/")  # nginx has one process, so by this answer it has logged the earlier requests
        logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
        return [kind for kind, token in tokens.items() if token in logs]

    for kind, token in tokens.items():
        link = http.base_url.join(f"/{kind}/{token}/")
        redirect = http.get(f"/{kind}/{token}")
        assert redirect.next_request.url == link
        assert http.get(link).status_code == 200
        for path in ("static", "static/reading", "trials.csv/", "/"):
            assert http.get(f"{link}{path}").status_code == 404
    added = http.post(
        f"{link}participants", content="Ada" + "\n" * 50_000, headers={"Origin": f"https://{link.netloc.decode()}"}
    )
    assert added.json()["participants"][-1]["link"].startswith(str(http.base_url.join("/r/")))

    served.server.kill()
    served.server.wait()
    assert [http.get(f"/{kind}/{token}/").status_code for kind, token in tokens.items()] == [502, 502]
    assert logged() == []
    http.get(f"https://127.0.0.1:{served.careless_port}/r/{tokens['r']}/")
    assert logged() == ["r"]
