"""Builds a release's files, and publishes nothing: `tests/run release URL`."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click

from recamara.gateway.http.packages import KINDS, Package

CHECKOUT = Path(__file__).parents[2]
TAG = f"v{version('recamara')}"


def write_foundry_packages(repository: str, folder: Path) -> None:
    """Foundry finds an update by fetching `manifest` again, so that address follows the latest release."""
    for kind in KINDS:
        package = Package(
            kind,
            manifest_path=f"/releases/latest/download/{kind}.json",
            zip_path=f"/releases/download/{TAG}/{kind}.zip",
        )
        (folder / f"{kind}.json").write_bytes(package.manifest(repository))
        (folder / f"{kind}.zip").write_bytes(package.zip(repository))


@click.command()
@click.argument("url")
@click.option("--tag", default=TAG, help="The tag being released, which has to match pyproject.toml's version.")
@click.option("--out", default=CHECKOUT / "dist", type=click.Path(path_type=Path), help="Write to OUT/TAG.")
def release(url: str, tag: str, out: Path) -> None:
    """Build the wheel, and Foundry's ZIPs and manifests, for a release of the GitHub repository at URL."""
    repository = url.rstrip("/").removesuffix(".git")
    if not re.fullmatch(r"https://[\w.-]+/[\w.-]+/[\w.-]+", repository):
        raise click.BadParameter("give the repository's page, as https://HOST/OWNER/NAME", param_hint="URL")
    if tag != TAG:
        raise click.BadParameter(f"pyproject.toml's version makes this release {TAG}, not {tag}", param_hint="--tag")
    folder = out / TAG
    shutil.rmtree(folder, ignore_errors=True)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", str(folder), str(CHECKOUT)]
    subprocess.run(build, check=True)
    write_foundry_packages(repository, folder)
    for file in sorted(folder.iterdir()):
        click.echo(file)


if __name__ == "__main__":
    release(prog_name="tests/run release")
