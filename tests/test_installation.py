"""Installed outside the checkout, the product brings its templates, static files and migrations."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.processes import served

CHECKOUT = Path(__file__).parents[1]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests")
    shutil.copytree(CHECKOUT, folder, ignore=unwanted)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *command], check=True)
    return f"adjudica @ git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_demo(source, tmp_path):
    target = tmp_path / "installed"
    uv(
        "pip",
        "install",
        "--no-deps",
        "--python",
        sys.executable,
        "--target",
        target,
        source(tmp_path / "source"),
    )
    assert (target / "adjudica" / "templates").is_dir()
    environment = os.environ | {"PYTHONPATH": str(target)}
    with served(
        tmp_path / "new.db", command=[target / "bin" / "adjudica"], env=environment, cwd=tmp_path
    ) as server:
        for path in ("/", "/style.css", "/static/js/main.js", "/api/corpora/demo/layers/mwe/types"):
            assert httpx.get(server.url + path, trust_env=False, timeout=60).status_code == 200
