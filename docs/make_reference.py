"""Writes docs/reference/ from the docstrings: `python docs/make_reference.py`.

A page has each name in a module's `__all__`. A member is on it if it has a docstring, its own or a base's.
"""

import enum
import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs" / "reference"
MODULES = ("", "hookspecs", "boards", "kit", "testing", "rl")
HANDED_OUT = {
    *("Approach", "Board", "Comparison", "Components", "Context", "Decision", "Destination", "Estimate", "Event"),
    *("Game", "GraphRoutes", "PhaseEdit", "Position", "Priority", "Result", "Roll", "Routes", "Sandbox", "State"),
    *("Study", "Sweep", "TableModifier", "TableRoutes", "Verdict", "View", "Wrapping"),
    *("Effect", "Grid", "ScoreLine", "Sensitivity", "Tuning"),
}
"""The classes whose constructors are areagame's own business."""
WIDTH = 88


def pages() -> dict[str, str]:
    """The text of each page, by its file's name."""
    package = griffe.load("areagame", search_paths=[ROOT / "src"])
    modules = {name: package[name] if name else package for name in MODULES if not name or name in package.members}
    files = {name: f"{name.replace('hookspecs', 'hooks') or 'areagame'}.md" for name in modules}
    links = {each.path: f"{files[name]}#{anchor(each)}" for name in modules for each in public(modules[name])}
    return {files[name]: "\n\n".join(Page(links).of(module)) + "\n" for name, module in modules.items()}


def public(module: griffe.Module) -> list[griffe.Object]:
    if module.name == "hookspecs":
        return [each for name, each in module.members.items() if name.startswith("areagame_")]
    names = importlib.import_module(module.path).__all__
    members = (module[name] for name in sorted(names, key=lambda name: (name.lower(), name)))
    return [each.final_target if each.is_alias else each for each in members]


def title(thing: griffe.Object) -> str:
    """`Sweep` and `sweep` need different anchors."""
    if thing.is_attribute:
        return f"type {thing.name}" if str(thing.annotation) == "TypeAlias" else thing.name
    return f"class {thing.name}" if thing.is_class else f"{thing.name}()"


def anchor(thing: griffe.Object) -> str:
    return title(thing).lower().removesuffix("()").replace(" ", "-")


def prose(thing: griffe.Object) -> str:
    """A docstring as Markdown, with its examples fenced."""
    if thing.docstring is None:
        raise ValueError(f"{thing.path} is public, so it needs a docstring.")
    return re.sub(r"(?m)^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", thing.docstring.value)


def call(name: str, parameters: list[str], returns: str = "") -> str:
    line = f"{name}({', '.join(parameters)}){returns}"
    if len(line) > WIDTH:
        line = "\n".join([f"{name}(", *(f"    {each}," for each in parameters), f"){returns}"])
    return "```python\n" + line.replace("'", '"') + "\n```"


def starred(parameters: list[tuple[str, str]]) -> list[str]:
    """From each one's kind and text, with the stars that the kinds call for."""
    written: list[str] = []
    for kind, text in parameters:
        if kind == "keyword-only" and not any(each.startswith("*") for each in written):
            written.append("*")
        written.append({"variadic positional": "*", "variadic keyword": "**"}.get(kind, "") + text)
    return written


def literal(default: object) -> str:
    if isinstance(default, enum.Enum) and not default.name.startswith("NOTHING"):
        return f"{type(default).__name__}.{default.name}"
    if isinstance(default, tuple):
        return f"({', '.join(map(literal, default))}{',' if len(default) == 1 else ''})"
    return repr(default) if isinstance(default, str | int | float | None) else "..."


class Page:
    def __init__(self, links: dict[str, str]) -> None:
        self.links = links
        self.aliases: dict[str, griffe.Attribute] = {}

    def of(self, module: griffe.Module) -> Iterator[str]:
        things = public(module)
        yield "# Hooks" if module.name == "hookspecs" else f"# {module.path}"
        yield "<!-- docs/make_reference.py writes this page from the docstrings. Edit those. -->"
        yield prose(module)
        yield ",\n".join(f"[`{each.name}`](#{anchor(each)})" for each in things)
        for thing in things:
            yield f"## {title(thing)}"
            if thing.is_class:
                yield from self.of_class(thing)
            elif thing.is_function:
                yield from (self.signature(thing, thing.name), prose(thing))
            else:
                yield from (f"```python\n{thing.name} = {self.typed(thing.value, thing)}\n```", prose(thing))
        if self.aliases:
            yield from ("## Short names in the signatures", "They stand for these types, and are not for import.")
            yield "\n".join(
                f"- `{name} = {each.value}`" + (f": {' '.join(prose(each).split())}" if each.docstring else "")
                for name, each in sorted(self.aliases.items())
            )

    def of_class(self, kind: griffe.Class) -> Iterator[str]:
        lineage = [kind, *kind.mro()]
        base = next((each for each in lineage[1:] if each.path in self.links), None)
        if kind.name not in HANDED_OUT:
            yield from self.constructor(kind, lineage)
        yield prose(kind)
        if base:
            yield f"It is a kind of [`{base.name}`]({self.links[base.path]}), and has all its members."
        own = [each for each in lineage if base is None or each.path not in {b.path for b in (base, *base.mro())}]
        fields, methods = [], []
        for name in dict.fromkeys(name for each in reversed(own) for name in each.members if name[0] != "_"):
            versions = [each.members[name] for each in lineage if name in each.members]
            member, told = versions[0], next((each for each in versions if each.docstring), None)
            if member.is_function and told:
                methods += [f"### {kind.name}.{name}()", self.signature(member, name), prose(told)]
            elif member.is_attribute and (told or is_enum(kind)):
                fields.append(self.field(versions, prose(told) if told else ""))
        if fields:
            yield "\n".join(fields)
        yield from methods

    def constructor(self, kind: griffe.Class, lineage: list[griffe.Class]) -> Iterator[str]:
        if written := next((each.members["__init__"] for each in lineage if "__init__" in each.members), None):
            yield self.signature(written, kind.name)
        elif not is_enum(kind) and not issubclass(made := pkgutil.resolve_name(kind.path), BaseException):
            parameters = [  # attrs or NamedTuple made it, and the fields below give the types
                (each.kind.description, name if each.default is each.empty else f"{name}={literal(each.default)}")
                for name, each in inspect.signature(made).parameters.items()
            ]
            yield call(kind.name, starred(parameters))

    def field(self, versions: list[griffe.Attribute], text: str) -> str:
        member = versions[0]
        typed = next((self.typed(annotation_of(each), each) for each in versions if annotation_of(each)), "")
        detail = f" = {member.value}" if is_enum(member.parent) else f": {typed}" if typed else ""
        return re.sub(r"\n(?=.)", "\n    ", f"- `{member.name}{detail}`{' — ' if text else ''}{text}")

    def signature(self, function: griffe.Function, name: str) -> str:
        parameters = []
        for each in function.parameters:
            if each.name not in ("self", "cls"):
                text = each.name + (f": {self.typed(each.annotation, function)}" if each.annotation else "")
                if each.default is not None and not each.kind.value.startswith("variadic"):
                    text += f" = {'...' if str(each.default).startswith('_') else each.default}"
                parameters.append((each.kind.value, text))
        has_result = function.returns and function.name != "__init__"
        returns = f" -> {self.typed(function.returns, function)}" if has_result else ""
        return call(f"async {name}" if "async" in function.labels else name, starred(parameters), returns)

    def typed(self, annotation: griffe.Expr | str, owner: griffe.Object) -> str:
        """An annotation as text. The private aliases in it are noted, for the foot of the page."""
        for part in () if isinstance(annotation, str) else annotation.iterate(flat=True):
            if isinstance(part, griffe.ExprName) and re.match(r"areagame\..*\.[A-Z]\w+$", part.canonical_path):
                found = owner.modules_collection[part.canonical_path]
                found = found.final_target if found.is_alias else found
                is_type = found.is_attribute and not isinstance(found.value, griffe.ExprCall)
                if is_type and found.path not in self.links and found.name not in self.aliases:
                    self.aliases[found.name] = found
                    self.typed(found.value, found)
        return str(annotation)


def annotation_of(field: griffe.Attribute) -> griffe.Expr | str | None:
    """Its own, or that of the constructor's parameter that it is set to."""
    constructor = field.parent.members.get("__init__")
    given = {each.name: each.annotation for each in constructor.parameters} if constructor else {}
    return field.annotation or given.get(str(field.value))


def is_enum(kind: griffe.Class) -> bool:
    return any(str(base).endswith("Enum") for base in kind.bases)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages().items():
        (FOLDER / file).write_text(text, encoding="utf-8", newline="\n")
