"""MkDocs hooks that make a site of pages written to be read in the repository.

The README becomes the front page, and the order of its links orders the menu. A file or folder outside docs/ that a
page links to gets a page that shows it.
"""

import math
import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
README = ROOT / "README.md"
CODE_OR_LINK = re.compile(r"(?ms)^```.*?^```|`[^`\n]+`|\]\((?!\w+:|#)([^)#]+)")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    pages = [Path(file.abs_src_path).resolve() for file in files.documentation_pages()]
    last_named = {page: number for number, page in enumerate(linked(README))}
    pages.sort(key=lambda page: last_named.get(page, math.inf))
    config.nav = [{"Overview": "index.md"}, *(entry(page, pages) for page in pages if not is_in_section(page))]

    shown = [README, *pages]
    for path in shown:  # which grows
        shown += sorted({each for each in linked(path) if each.exists() and DOCS not in each.parents} - {*shown})
        if file := files.get_file_from_path(address(path)):
            files.remove(file)
        inclusion = InclusionLevel.INCLUDED if path in (README, *pages) else InclusionLevel.NOT_IN_NAV
        files.append(File.generated(config, address(path), content=for_the_site(path), inclusion=inclusion))
    return files


def is_in_section(page: Path) -> bool:
    return page.parent != DOCS and page.parent.with_suffix(".md").exists()


def entry(page: Path, pages: list[Path]) -> str | dict[str, list[str]]:
    """A page with a folder of its name heads a section."""
    below = [address(each) for each in pages if each.parent == page.with_suffix("")]
    return {page.stem.capitalize(): [address(page), *below]} if below else address(page)


def address(path: Path) -> str:
    if DOCS in path.parents:
        return path.relative_to(DOCS).as_posix()
    return "index.md" if path == README else f"source/{Path(os.path.relpath(path, ROOT)).as_posix()}.md"


def markdown(path: Path) -> str:
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    name = path.relative_to(ROOT).as_posix()
    if path.is_dir():
        inside = (each.name for each in sorted(path.iterdir()) if not each.name.startswith((".", "__pycache__")))
        return f"# {name}\n\n" + "".join(f"- [`{each}`]({path.name}/{each})\n" for each in inside)
    unsearched = "" if path.suffix == ".py" else "---\nsearch: {exclude: true}\n---\n"
    return f"{unsearched}# {name}\n\n```{path.suffix[1:]}\n{path.read_text(encoding='utf-8').rstrip()}\n```\n"


def linked(path: Path) -> list[Path]:
    links = filter(None, CODE_OR_LINK.findall(markdown(path)))
    return [(path.parent / link).resolve() for link in links]


def for_the_site(path: Path) -> str:
    def mended(found: re.Match[str]) -> str:
        if found[1]:
            target = address((path.parent / found[1]).resolve())
            return f"]({Path(os.path.relpath(target, Path(address(path)).parent)).as_posix()}"
        return found[0] if found[0].startswith("```") else found[0].replace(r"\|", "|")  # GitHub's escape in a table

    return CODE_OR_LINK.sub(mended, markdown(path))
