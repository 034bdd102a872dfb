"""The briefing, the glossary and the notes, in the terminal."""

from areagame._cli.output import say, tell
from areagame._cli.terminal.menu import mentions
from areagame._cli.terminal.screen import Screen
from areagame._model.decisions import Decision
from areagame._model.errors import AreagameError, hint, resolve
from areagame._session import teaching


def briefing(screen: Screen, typed: str = "") -> None:
    for heading, text in teaching.briefing(screen.session.view, screen.session.people):
        tell(f"{heading}: {text}", stressed=[(f"{heading}:", "bold")])


def define(screen: Screen, typed: str) -> None:
    """One term, or with "terms" all of the scenario's."""
    rules = screen.session.rules
    glossary = teaching.terms(rules)
    found = (rules.guide.terms or glossary) if typed.casefold() == "terms" else teaching.terms_in(typed, glossary)
    found = found or {term: meaning for term, meaning in glossary.items() if mentions(term, typed)}
    if not found:
        raise AreagameError(f'The glossary has no "{typed[:60]}". {hint(typed, glossary)} "rule" searches the rules.')
    _list(found)


def terms_on_screen(screen: Screen) -> None:
    decision = screen.session.decision
    texts = [decision.prompt, *map(str, decision.options)] if decision else []
    texts += [event.text for event in screen.latest if not event.minor]
    if found := teaching.terms_in("\n".join(texts), screen.session.rules.guide.terms):
        say("Terms in use here", "bold")
        _list(found)


def _list(terms: dict[str, str]) -> None:
    for term, meaning in terms.items():
        tell(meaning, lead=f"  {term}: ")


def note(screen: Screen, decision: Decision) -> None:
    """Only at a side's first decision of the kind."""
    key = decision.side, decision.kind
    if screen.has_notes and key not in screen.noted and (text := teaching.note(screen.session.rules, decision)):
        screen.noted.add(key)
        tell(text, "dim", lead="Note: ")


def notes(screen: Screen, typed: str) -> None:
    if typed:
        screen.has_notes = resolve(typed, ["on", "off"], "Notes are on or off, not") == "on"
        tell(f"Notes are {'on' if screen.has_notes else 'off'}.")
    else:
        decision = screen.session.decision
        tell((decision and teaching.note(screen.session.rules, decision)) or "There is no note on this.")
