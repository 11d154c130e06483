import re
import socket
import subprocess

import httpx
import pytest

from tests.installation import Installation

pytestmark = pytest.mark.installation

PUBLIC_URL = "https://audit.example.org"


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "data"


def test_the_first_start_prints_a_link_and_serves_pages_and_styles(data_dir):
    with Installation(data_dir) as installation, httpx.Client(trust_env=False) as web:
        server = installation.serve(stdout=subprocess.PIPE)
        server.stdout.readline()
        page = web.get(re.search(r"http://\S+", server.stdout.readline()).group())
        assert "Create the first account" in page.text
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert web.get(f"{installation.url}/static/css/tokens.css").status_code == 200
        assert (data_dir / "secret-key").stat().st_mode & 0o077 == 0
        server.terminate()
        assert server.wait(30) == 0


def test_behind_a_tls_proxy_only_https_is_served(data_dir):
    with (
        Installation(data_dir, ADJUDICA_URL=PUBLIC_URL) as installation,
        httpx.Client(trust_env=False, headers={"Host": "audit.example.org"}, timeout=30) as web,
    ):
        installation.serve()
        address = f"{installation.url}/accounts/login/"
        assert web.get(address).headers["Location"] == f"{PUBLIC_URL}/accounts/login/"
        assert (
            "Secure"
            in web.get(address, headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
        )
        assert web.get(f"{installation.url}/health").json() == {"status": "ok"}


def test_djangos_deployment_checks_are_clean(data_dir):
    installation = Installation(data_dir, ADJUDICA_URL=PUBLIC_URL)
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_a_port_in_use_gets_one_message(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = Installation(data_dir).run("serve", "--port", taken.getsockname()[1], check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "--port" in result.stderr


def test_a_command_that_needs_no_database_makes_no_data_folder(tmp_path):
    Installation(tmp_path / "data").run("serve", "--help")
    assert not (tmp_path / "data").exists()


def test_help_lists_the_products_own_commands(tmp_path):
    overview = Installation(tmp_path).run("--help").stdout
    assert "backup" in overview
    assert "makemigrations" not in overview
