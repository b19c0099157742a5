"""Builds what the emulator needs, once, in a folder of its own. Delete that to start afresh."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.fake_pi import imaged_card

ROOT = Path(__file__).parents[2]
FOLDER, GUEST = ROOT / ".system", Path(__file__).parent / "guest"
RELEASES = {"0.3.0": "85cc0b0"}  # tests/release covers the data of earlier ones
PACKAGES = (
    "linux-image-amd64 systemd-sysv udev dbus kmod e2fsprogs procps qemu-guest-agent network-manager wpasupplicant "
    "wireless-regdb python3-venv avahi-daemon polkitd dnsmasq-base iw hostapd iproute2 udhcpc curl cloud-init git"
)
PROGRAMS = {
    "mmdebstrap": "mmdebstrap", "genext2fs": "genext2fs", "tune2fs": "e2fsprogs", "qemu-img": "qemu-utils",
    "qemu-system-x86_64": "qemu-system-x86", "qemu-aarch64-static": "qemu-user-static", "mcopy": "mtools",
}  # fmt: skip


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def base_disk():
    disk = FOLDER / "base.img"
    if not disk.exists():
        draft = FOLDER / "draft.ext2"
        hooks = [f"download /vmlinuz {FOLDER}/vmlinuz", f"download /initrd.img {FOLDER}/initrd.img"]
        debian(draft, "--variant=minbase", f"--include={PACKAGES}", f"--customize-hook=sync-in {GUEST} /srv",
               '--customize-hook=chroot "$1" sh /srv/prepare.sh', *(f"--customize-hook={hook}" for hook in hooks))  # fmt: skip
        run("tune2fs", "-O", "extents,has_journal,dir_index", draft)
        run("resize2fs", "-f", draft, "5G")
        card_image(disk.with_suffix(".card"))
        draft.rename(disk)
    return disk


def debian(target, *options):
    run("mmdebstrap", "--mode=unshare", "--quiet", *options, "trixie", target)


def source(release=None):
    """A release's files, or the working tree's, with the wheels that it needs on Debian 13."""
    folder = FOLDER / "sources" / (release or "present")
    if release and (folder / "pyproject.toml").exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if release:
        run(
            "tar",
            "-x",
            "-C",
            folder,
            input=run("git", "archive", RELEASES[release], cwd=ROOT, capture_output=True).stdout,
        )
    else:
        listed = run(
            "git", "ls-files", "-co", "--exclude-standard", ":!tests", ":!docs", cwd=ROOT, capture_output=True
        ).stdout
        run(
            "tar",
            "-x",
            "-C",
            folder,
            input=run("tar", "-c", "-T", "-", cwd=ROOT, input=listed, capture_output=True).stdout,
        )
    (folder / "biome.json").unlink()  # or the linter would take this for a second project
    return folder


def wheels(folder, machine, *options):
    platforms = (
        f"--platform={name}_{machine}" for name in ("manylinux_2_28", "manylinux_2_27", "manylinux2014")
    )
    run(sys.executable, "-m", "pip", *options, "--quiet", "--only-binary=:all:", "--python-version=3.13", *platforms,
        "--constraint", folder / "constraints.txt", "hatchling", f"{folder}[camera]")  # fmt: skip


def sources_disk(photo):
    """It stands in for `git clone` and for the package index, since the guest has no network."""
    sources, disk = FOLDER / "sources", FOLDER / "sources.img"
    for release in (*RELEASES, None):
        wheels(source(release), "x86_64", "download", "--dest", sources / "wheels")
    (sources / "photo.jpg").write_bytes(photo)
    shutil.copytree(GUEST, sources / "guest", dirs_exist_ok=True)
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext2", "-d", sources, disk, "1G")
    return disk


def card_image(image, prepare=lambda _folder: None):
    """Makes a FAT boot partition, as Imager would leave it and then as `prepare` does."""
    with tempfile.TemporaryDirectory() as name:
        prepare(imaged_card(Path(name)))
        image.unlink(missing_ok=True)
        run("mformat", "-C", "-T", 131072, "-i", image, "::")
        run("mcopy", "-s", "-i", image, *Path(name).iterdir(), "::")
    return image


def fingerprint(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".md")
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
