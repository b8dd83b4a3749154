"""The installer of the kiosk and the server, in a staging root. `make boot-test` runs it on a booted system."""

import os
import re
import socket
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement

from tests.support.imager import write_boot_files
from tests.support.processes import need, run
from tests.support.samples import ROOT

pytestmark = pytest.mark.slow
EDITED_CONFIG = (ROOT / "serial_console/service/install/kiosk.toml").read_text() + "# Mine\n"
SERVICES = {"kiosk": ("himmelbett", "kiosk", "kiosk.toml"), "server": ("himmelbett-server", "serve", "server.toml")}
EARLIER_INSTALLATION = {
    "etc/himmelbett/kiosk.toml": EDITED_CONFIG,
    "opt/himmelbett/lib/python3.11/site-packages/serial_console/stale.py": "",
    "opt/himmelbett/release-before/bin/python": "",
    "opt/himmelbett/notes.txt": "",
    "usr/local/bin/himmelbett": '#!/bin/sh\nexec /opt/himmelbett/bin/python -I -m serial_console "$@"\n',
}


@pytest.fixture
def root(tmp_path):
    need("systemd-sysusers")
    for name, text in EARLIER_INSTALLATION.items():
        (tmp_path / "root" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "root" / name).write_text(text)
    return tmp_path / "root"


@pytest.fixture
def no_network(monkeypatch):
    """pip forgets this machine's settings, and its index is a port of ours that takes no calls."""
    for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_COMPILE", "0")  # This only saves time.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


@pytest.fixture
def quick_python(tmp_path):
    """This Python's new environments get a link to our pip, because installing pip takes seconds."""
    python = tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\n[ "$3" = venv ] || exec "{sys.executable}" "$@"\n"{sys.executable}" "$@" --without-pip\n'
        f'ln -s "{distribution("pip").locate_file("pip")}" "$4"/lib/*/site-packages\n'
    )
    python.chmod(0o755)
    return python


def make(folder, target, **variables):
    """Returns the exit status, and the lines of complaint that are not make's own."""
    variables = {"PYTHON": sys.executable, "VENV": sys.prefix, **variables}
    command = [need("make"), "-C", folder, target, *(f"{name}={value}" for name, value in variables.items())]
    result = subprocess.run(command, capture_output=True, text=True)
    return result.returncode, [line for line in result.stderr.splitlines() if not line.startswith("make")]


def files_in(root):
    return {str(path.relative_to(root)): path.read_text() for path in root.rglob("*") if not path.is_dir()}


def write_wheels(folder):
    """Zip up the dependencies that are installed here, so that the test needs no download."""
    folder.mkdir()
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for requirement in (*settings["build-system"]["requires"], *settings["project"]["dependencies"]):
        found = distribution(Requirement(requirement).name)
        with zipfile.ZipFile(folder / f"{found.name.replace('-', '_')}-{found.version}-py3-none-any.whl", "w") as wheel:
            for file in found.files:
                if file.parts[0] != ".." and file.suffix not in (".pyc", ".so"):
                    wheel.write(file.locate(), str(file))
    return folder


def check_service(root, name, command, config):
    """The launcher's program accepts the config, and systemd accepts the unit and its user."""
    python = (root / "usr/local/bin/himmelbett").read_text().split()[2].lstrip("/")
    check = [root / python, "-I", "-m", "serial_console", command, f"etc/himmelbett/{config}", "--check"]
    assert b"is good" in subprocess.check_output(check, cwd=root)
    unit = root / f"etc/systemd/system/multi-user.target.wants/{name}.service"
    assert re.search(rf"ExecStart=/usr/local/bin/himmelbett {command} /etc/himmelbett/{config}\s", unit.read_text())
    verify = [need("systemd-analyze"), "verify", f"--root={root}", "--recursive-errors=no", unit.resolve()]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
    users = subprocess.run([need("systemd-sysusers"), "--dry-run", f"--root={root}"], capture_output=True, text=True)
    assert users.returncode == 0 and f"Creating user '{name}'" in users.stderr


def test_a_packed_stick_upgrades_with_no_network_and_uninstalls(root, tmp_path, no_network, monkeypatch):
    with monkeypatch.context() as packing:
        packing.setenv("PIP_NO_INDEX", "1")
        packing.setenv("PIP_FIND_LINKS", str(write_wheels(tmp_path / "downloads")))
        assert make(ROOT, "pack-kiosk", STICK=tmp_path) == (0, [])
    assert make(tmp_path / "himmelbett-kiosk", "install-kiosk", DESTDIR=root) == (0, [])

    notes, release = sorted((root / "opt/himmelbett").iterdir())
    assert notes.name == "notes.txt"
    assert f"exec /opt/himmelbett/{release.name}/bin/python " in (root / "usr/local/bin/himmelbett").read_text()
    check_service(root, *SERVICES["kiosk"])
    assert "ID_MM_DEVICE_IGNORE" in (root / "etc/udev/rules.d/99-himmelbett.rules").read_text()

    assert make(ROOT, "uninstall-kiosk", DESTDIR=root) == (0, [])
    assert files_in(root) == {"etc/himmelbett/kiosk.toml": EDITED_CONFIG}


@pytest.mark.parametrize(("first", "second"), [("kiosk", "server"), ("server", "kiosk")])
def test_both_services_share_one_program_which_goes_with_the_last(
    tmp_path, no_network, monkeypatch, quick_python, first, second
):
    need("systemd-sysusers")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(write_wheels(tmp_path / "downloads")))
    root = tmp_path / "root"
    assert make(ROOT, f"install-{first}", DESTDIR=root, PYTHON=quick_python) == (0, [])
    assert os.listdir(root / "etc/himmelbett") == [f"{first}.toml"]
    assert (root / "etc/udev").exists() == (first == "kiosk")
    config = root / f"etc/himmelbett/{first}.toml"
    config.write_text(config.read_text() + "# Mine\n")
    unit = root / f"etc/systemd/system/{SERVICES[first][0]}.service"
    unit.write_text("# An older version's unit.\n")

    assert make(ROOT, f"install-{second}", DESTDIR=root, PYTHON=quick_python) == (0, [])
    assert len(os.listdir(root / "opt/himmelbett")) == 1 and config.read_text().endswith("# Mine\n")
    check_service(root, *SERVICES[first])

    assert make(ROOT, f"uninstall-{first}", DESTDIR=root) == (0, [])
    assert not unit.exists()
    assert (root / "etc/udev/rules.d/99-himmelbett.rules").exists() == (second == "kiosk")
    check_service(root, *SERVICES[second])

    assert make(ROOT, f"uninstall-{second}", DESTDIR=root) == (0, [])
    assert set(files_in(root)) == {"etc/himmelbett/kiosk.toml", "etc/himmelbett/server.toml"}


@pytest.mark.parametrize("service", SERVICES)
def test_with_no_network_the_installer_says_so_and_changes_nothing(root, no_network, quick_python, service):
    status, (sentence,) = make(ROOT, f"install-{service}", DESTDIR=root, PYTHON=quick_python)
    assert status != 0 and "could not be downloaded" in sentence and "USB stick" in sentence
    assert files_in(root) == EARLIER_INSTALLATION


@pytest.mark.parametrize(("stick", "cause"), [("", "Say where the stick is"), ("absent", "is not a folder")])
def test_packing_needs_a_stick(stick, cause):
    status, (sentence,) = make(ROOT, "pack-kiosk", STICK=stick)
    assert status != 0 and cause in sentence


def set_up_card(boot, root, python=sys.executable):
    """Run what the Pi runs at each boot. Returns the exit status and the report."""
    (root / "run").mkdir(exist_ok=True)
    script = boot / "himmelbett/serial_console/sd_card/install/setup.sh"
    result = subprocess.run(["sh", script], env={**os.environ, "DESTDIR": root, "PYTHON": python})
    return result.returncode, (boot / "himmelbett-report.txt").read_text()


def test_a_prepared_card_installs_once_with_no_network(root, tmp_path, no_network):
    boot = write_boot_files(tmp_path / "bootfs")
    assert run("prepare-sd", boot, timeout=120).returncode == 0
    assert set_up_card(boot, root)[0] == 0
    check_service(root, *SERVICES["kiosk"])
    launcher = (root / "usr/local/bin/himmelbett").read_text()
    assert set_up_card(boot, root)[0] == 0
    assert (root / "usr/local/bin/himmelbett").read_text() == launcher

    (root / "bin").mkdir()
    (root / "usr/bin").mkdir()
    for program in ("bin/sh", "usr/bin/cage", "usr/bin/busctl", "usr/bin/loginctl"):
        (root / program).touch(0o755)
    units = list(root.glob("etc/systemd/system/himmelbett-*.service"))
    verify = [need("systemd-analyze"), "verify", f"--root={root}", "--recursive-errors=no", *units]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert (len(units), result.returncode, result.stdout + result.stderr) == (4, 0, "")


def test_a_card_that_cannot_be_installed_says_why_in_its_report(root, tmp_path):
    boot = write_boot_files(tmp_path / "bootfs")
    assert run("prepare-sd", boot, timeout=120).returncode == 0
    status, report = set_up_card(boot, root, "false")
    assert status != 0 and "could not be installed. Himmelbett needs Python 3.11" in report
    next(boot.glob("himmelbett/wheels/segno*")).write_bytes(b"")
    status, report = set_up_card(boot, root)
    assert status != 0 and "Its files are damaged" in report
    assert (root / "usr/local/bin/himmelbett").read_text() == EARLIER_INSTALLATION["usr/local/bin/himmelbett"]
