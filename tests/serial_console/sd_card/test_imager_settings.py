"""install/imager-settings.sh, with stand-ins for cloud-init and for the job that ends a boot."""

import os
import subprocess

import pytest

from tests.support.samples import ROOT

MODULES = ["config_users_groups", "config_runcmd", "config_scripts_user"]


class Machine:
    def __init__(self, folder):
        self._folder, self._last_job = folder, folder / "last-job"
        self.notes = folder / "var/lib/cloud/instance/sem"
        self.notes.mkdir(parents=True)
        programs = {"systemd-run": f'for last; do :; done; echo "$last" >{self._last_job}', "sync": ""}
        for name, action in programs.items():
            (folder / name).write_text(f"#!/bin/sh\n{action}\n")
            (folder / name).chmod(0o755)

    def boot(self, cut_after=None):
        """Returns the modules that cloud-init runs. The power may be cut after so many."""
        self._last_job.write_text("")
        self._run("serial_console/sd_card/install/imager-settings.sh")
        due = [name for name in MODULES if not (self.notes / name).exists()][:cut_after]
        for name in due:
            (self.notes / name).touch()
        if cut_after is None:
            self._run(self._last_job)
        return due

    def _run(self, script):
        environment = {"PATH": f"{self._folder}:{os.environ['PATH']}", "DESTDIR": self._folder}
        subprocess.run(["/bin/sh", script], cwd=ROOT, env=environment, check=True)


@pytest.mark.parametrize("cut_after", range(len(MODULES) + 1))
def test_the_settings_are_applied_afresh_until_a_boot_has_ended_and_never_after(tmp_path, cut_after):
    machine = Machine(tmp_path)
    machine.boot(cut_after)
    assert (machine.boot(), machine.boot()) == (MODULES, [])


def test_a_pi_that_was_set_up_before_prepare_sd_keeps_its_passwords_and_keys(tmp_path):
    machine = Machine(tmp_path)
    for name in MODULES:
        (machine.notes / name).touch()
    assert machine.boot() == []
