"""Print each dependency of pyproject.toml pinned to its lower bound, as a requirements file for pip."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
print("\n".join(dependency.replace(">=", "==") for dependency in project["dependencies"]))
