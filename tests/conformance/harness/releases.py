"""The releases of Kubernetes, and where their real programs come from."""

from __future__ import annotations

import os
import subprocess
import threading
from pathlib import Path

DEFAULT = "1.34"
PACKAGED = {"1.30": "1.30.3", "1.31": "1.31.4", "1.32": "1.32.3", "1.33": "1.33.4", "1.34": "1.34.3"}
BUILT = {"1.35": "1.35.12", "1.36": "1.36.8", "1.37": "1.37.2"}  # conda-forge has none of these
VERSIONS = PACKAGED | BUILT
TESTS = Path(__file__).resolve().parents[2]
INSTALLING = threading.RLock()


def named(name: str) -> str:
    """The release that a user's word stands for."""
    release = list(VERSIONS)[-1] if name == "latest" else name
    if release not in VERSIONS:
        raise ValueError(f"unknown release {name}: choose from {', '.join(VERSIONS)} and latest")
    return release


def kubernetes_bin(release: str | None = None) -> Path:
    """The folder with a release's real kube-apiserver, etcd and kubectl; installed or built on first use."""
    version = VERSIONS[release or DEFAULT]
    prefix = Path.home() / ".cache" / f"kubernetes-{version}"
    if release in (None, DEFAULT):
        prefix = Path(os.environ.get("KUBERNETES_PREFIX", prefix))
    with INSTALLING:
        if (prefix / "bin" / "kube-controller-manager").exists():
            return prefix / "bin"
        if release in BUILT:
            subprocess.run([TESTS / "releases" / "build.sh", version, prefix / "bin", kubernetes_bin()], check=True)
        else:
            packages = [f"kubernetes-{part}={version}" for part in ("server", "client")]
            create = ["micromamba", "create", "-y", "-q", "-p", str(prefix), "-c", "conda-forge"]
            subprocess.run([*create, *packages, "etcd"], check=True, stdout=subprocess.DEVNULL)
    return prefix / "bin"
