"""Seeded damage to TOML, as data and as text."""

import copy

ODD = [0, 1, -1, 2, 7, 100, 999_999, 10**12, -(2**63), 0.5, 1e300, True, False, "", " ", "remove", "<none>", "x", "{}"]
ODD += ["1d6", "0,0", "a-b", "é\x1b[2J", [], [0], [[]], ["x", 1], [{}], {}, {"x": 1}, {"replace": True}, {"source": 1}]
SCRAPS = ['"', "'", "[", "]", "{", "}", "=", ".", ",", "\n", "\\", "#", "-", "9", "\0", "\u2013", "\u201c", '"""', "[["]


def paths(data, path=()):
    """The path of every table, list and value."""
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from paths(item, (*path, key))


def at(data, path):
    for key in path:
        data = data[key]
    return data


def some_path(data, chance):
    """A path picked level by level, so that a long section does not crowd out the short ones."""
    path = ()
    while isinstance(data, dict | list) and data and (not path or chance.random() < 0.85):
        key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
        path, data = (*path, key), data[key]
    return path


def mangled(data, chance):
    """A copy with one value changed, dropped, renamed or doubled, and the path of that value."""
    data = copy.deepcopy(data)
    path = some_path(data, chance)
    holder, key, how = at(data, path[:-1]), path[-1], chance.randrange(6)
    if how == 0:
        del holder[key]
    elif how == 1 and isinstance(holder, dict):
        holder[str(chance.choice(ODD))] = chance.choice([holder.pop, holder.get])(key)
    elif how == 2:
        holder[key] = copy.deepcopy(chance.choice(list(holder.values()) if isinstance(holder, dict) else holder))
    elif how == 3:
        holder[key] = copy.deepcopy(at(data, some_path(data, chance)))
    else:
        holder[key] = copy.deepcopy(chance.choice(ODD))
    return data, path


def scratched(text, chance):
    """The text's bytes, with a stretch cut out or a scrap put in."""
    start = chance.randrange(len(text))
    text = text[:start] + chance.choice(["", *SCRAPS]) + text[start + chance.choice([0, 0, 1, 5, 200]) :]
    raw = text.encode(chance.choice(["utf-8", "utf-8", "utf-16"]))
    return raw if chance.random() < 0.9 else raw[:start] + bytes([chance.randrange(256)]) + raw[start:]
