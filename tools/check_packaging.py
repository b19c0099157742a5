"""Checks what only an installed copy can show: the wheel, a git URL, and wheels for the Pi."""

import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "web" / "cribpi_web" / "static"
CONSTRAINTS = ["--quiet", "--constraint", ROOT / "constraints.txt"]
PAGES = [
    "/",
    "/board",
    "/new",
    "/rules?lang=pl",
    "/history/1",
    "/players/1",
    "/dialogs/deal",
    "/api/openapi.json",
]
PI_PLATFORMS = ["manylinux_2_28_aarch64", "manylinux2014_aarch64"]


def run(*command: object, cwd: Path) -> str:
    return subprocess.run(
        list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def install(source: object, folder: Path) -> Path:
    venv.create(folder, with_pip=True)
    run(folder / "bin" / "pip", "install", *CONSTRAINTS, source, cwd=folder)
    return folder / "bin" / "cribpi"


def as_repository(folder: Path) -> str:
    """The working tree as git would commit it, so that a change can be checked before it is committed."""
    run("git", "init", "--quiet", "--initial-branch=main", folder, cwd=ROOT)
    git = ["git", f"--git-dir={folder / '.git'}", "-c", "user.name=check", "-c", "user.email=check@localhost"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message=Check", cwd=ROOT)
    return f"git+file://localhost{folder}"  # an older pip wants a host in the URL


def blank_card(folder: Path) -> Path:
    folder.mkdir()
    for name in ("config.txt", "cmdline.txt", "user-data", "meta-data"):
        (folder / name).touch()
    return folder


def check_serving(cribpi: Path, scratch: Path) -> None:
    where = ["--data", scratch / "data", "--config", ROOT / "hardware" / "settings.toml"]
    run(cribpi, "import", ROOT / "tests" / "games" / "every-line.crib", *where, cwd=scratch)
    command = [cribpi, "serve", "--simulate", "--host", "127.0.0.1", "--port", "0", *where]
    with subprocess.Popen(command, cwd=scratch, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            fetch(
                urllib.request.Request(
                    f"{address}/api/matches/1/resume", b"{}", {"Content-Type": "application/json"}
                )
            )
            for page in PAGES:
                assert fetch(address + page).read(), page
            for file in filter(Path.is_file, STATIC.rglob("*")):
                assert fetch(f"{address}/static/{file.relative_to(STATIC)}").read() == file.read_bytes(), file
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, cwd=scratch)
        [wheel], photo = scratch.glob("*.whl"), scratch / "photo.jpg"
        run(
            sys.executable,
            "-c",
            f"from tests.support.photos import photo; photo('5C JH').save({str(photo)!r})",
            cwd=ROOT,
        )
        repository = as_repository(scratch / "repository")
        for name, source in (("wheel", wheel.as_uri()), ("git", repository)):
            folder = scratch / f"from-{name}"
            check_serving(cribpi := install(f"cribpi @ {source}", folder), folder)
            assert (
                "cribpi[camera]"
                in subprocess.run([cribpi, "read", photo], capture_output=True, text=True).stderr
            )
            assert (
                "case extra"
                in subprocess.run(
                    [cribpi, "template", "--out", "a.svg"], capture_output=True, text=True
                ).stderr
            )
            check_serving(install(f"cribpi[camera] @ {source}", folder), folder)
            assert run(cribpi, "read", photo, cwd=folder).endswith("5♣ J♥\n")
            card = blank_card(folder / "bootfs")
            run(cribpi, "prepare-card", card, "--source", (scratch / "repository").as_uri(), cwd=folder)
            assert (card / "cribpi/program.tar.gz").exists()
            print(f"From {name}, with and without the camera extra, it serves a game outside the checkout.")

        for python in ("3.11", "3.13"):
            platforms = [f"--platform={platform}" for platform in PI_PLATFORMS]
            options = [
                "--only-binary=:all:",
                f"--python-version={python}",
                *platforms,
                f"--dest={scratch / python}",
            ]
            run(
                sys.executable,
                "-m",
                "pip",
                "download",
                *CONSTRAINTS,
                *options,
                f"{wheel}[camera]",
                cwd=scratch,
            )
            print(f"Every dependency has a wheel for aarch64 on Python {python}.")


if __name__ == "__main__":
    main()
