"""A minimal system with only graphics drivers added, to run things in as on a stranger's machine.

It is of this machine's release, from this machine's mirror. Making and entering one takes root.
"""

import os
import platform
import shutil
import subprocess
from pathlib import Path

from harness import ROOT

# Made once, and copied for each test. Delete it to start afresh.
PRISTINE = ROOT / "build" / "debian-root"
DRIVERS = ["libvulkan1", "mesa-vulkan-drivers"]
PATIENCE_SECONDS = 3 * 3600

# Mounts and processes live in namespaces of their own, so none outlasts its command.
ALONE = ["unshare", "--mount", "--pid", "--fork", "--kill-child"]
ENTER = """root=$1; shift
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
exec chroot "$root" "$@"
"""
NOBODY = 65534
NETWORK_VARIABLES = ["http_proxy", "https_proxy", "no_proxy", "npm_config_registry"]


def run(command, status=0, **options):
    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PATIENCE_SECONDS,
        check=False,
        **options,
    )
    assert done.returncode == status, f"{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
    return done


class Root:
    def __init__(self, folder):
        self.folder = folder

    def __truediv__(self, name):
        return self.folder / name

    def as_root(self, script, status=0, **environment):
        """Runs lines of shell, up to the first that fails."""
        return self._enter([], script, status, {"HOME": "/root"} | environment)

    def as_user(self, script, status=0, **environment):
        """The same in /home/user, as one who can write nowhere else but /tmp."""
        home = self / "home/user"
        home.mkdir(exist_ok=True)
        os.chown(home, NOBODY, NOBODY)
        become = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
        return self._enter(become, script, status, {"HOME": "/home/user"} | environment)

    def install(self, *packages):
        self.as_root(
            "apt-get update -qq\n"
            f"apt-get install -y -qq --no-install-recommends {' '.join(packages)}\n"
            "apt-get clean",
            DEBIAN_FRONTEND="noninteractive",
        )

    def _enter(self, become, script, status, environment):
        network = {name: os.environ[name] for name in NETWORK_VARIABLES if name in os.environ}
        usual = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
        command = [*ALONE, "sh", "-ec", ENTER, "enter", self.folder, *become]
        return run([*command, "sh", "-ec", f"cd\n{script}"], status,
                   env=usual | network | environment)


def bootstrap(folder):
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI) $(COMPONENT)"]
    found = run([*query, f"Release: {release}", "Identifier: Packages"]).stdout
    sources = [line.split() for line in found.splitlines()]
    assert sources, f"apt knows no mirror of {release}: run apt-get update"

    components = ",".join(sorted({component for _, component in sources}))
    options = ["--variant=minbase", f"--components={components}"]
    run([*ALONE, "debootstrap", *options, release, folder, sources[0][0]])
    shutil.copy("/etc/hosts", folder / "etc")

    # The root is thrown away, so dpkg need not wait for the disk.
    (folder / "etc/dpkg/dpkg.cfg.d/no-sync").write_text("force-unsafe-io\n")
    Root(folder).install(*DRIVERS)


def make_pristine():
    if not PRISTINE.exists():
        unfinished = PRISTINE.with_suffix(".unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        bootstrap(unfinished)
        unfinished.rename(PRISTINE)


def fresh_root(folder: Path):
    make_pristine()
    run(["cp", "--archive", "--reflink=auto", PRISTINE, folder])
    return Root(folder)
