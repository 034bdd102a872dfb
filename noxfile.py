"""`nox` runs what CI runs, on each Python that it finds, and then the tests at the dependencies' lower bounds."""

import nox

nox.options.sessions = ["lint", "docs", "tests", "lowest"]


@nox.session
def lint(session: nox.Session) -> None:
    session.install("-e", ".[dev]")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
def docs(session: nox.Session) -> None:
    """Builds the manual into site/."""
    session.install("-e", ".[docs]")
    session.run("mkdocs", "build", "--strict")


@nox.session(python=["3.11", "3.12", "3.13"])
def tests(session: nox.Session) -> None:
    session.install("-e", ".[dev]")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session(python="3.11", venv_backend="uv")
def lowest(session: nox.Session) -> None:
    """Each declared dependency is pinned to its lower bound, and all else is the newest that fits."""
    project = nox.project.load_toml("pyproject.toml")["project"]
    extras = (project["optional-dependencies"][name] for name in ("lab", "dask", "rl", "train", "png"))
    declared = [*project["dependencies"], *(each for extra in extras for each in extra)]
    session.install("-e", ".[dev]", *(each.replace(">=", "==") for each in declared))
    session.run("pytest", "-n", "auto", *session.posargs)
