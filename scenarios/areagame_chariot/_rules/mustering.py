"""2.1 to 2.4 and 3.1: set-up, and the secrets that it makes."""

from collections.abc import Iterator
from enum import StrEnum

from areagame import Context, Option, Position, Table
from areagame_chariot._components import BRITISH, GERMAN, SENTRIES, Muster, Role
from areagame_chariot._rules.quality import dice
from areagame_chariot._rules.queries import box, table
from areagame_chariot._state import Commando, Figure, Force, Infantry, Plans, Raid, Site

LOST = 0
EVENLY = "evenly"
_MOST_DEALS = 100


class Arrival(StrEnum):
    TURN_1 = "turn-1"
    TURN_2 = "turn-2"
    LOST = "lost"


ARRIVAL = Table("arrival", Arrival, good=(Arrival.TURN_1,))
DUE = {Arrival.TURN_1: 1, Arrival.TURN_2: 2, Arrival.LOST: LOST}


def roll_men(ctx: Context, muster: Muster, purpose: str, side: str) -> tuple[list[Figure], tuple[int, ...]]:
    faces = ctx.dice(purpose, dice(muster.dice, muster.sides), side)
    return [*map(Figure, muster.figures), *[Figure(muster.rolled)] * (sum(faces) + muster.plus)], faces


def muster_commandos(ctx: Context) -> None:
    """2.1, 2.2, 2.4: each squad's size, and when it will arrive."""
    ctx.part(Raid).sites = {key: Site() for key in box(ctx).targets}
    for key in box(ctx).commandos:
        squad = muster_squad(ctx, key)
        roll = ctx.roll(ARRIVAL, about=squad, side=BRITISH)
        squad.due = DUE[roll.result]
        text = "{} rolls {} " + ("for its arrival: it is lost." if squad.due == LOST else "and arrives in turn {}.")
        ctx.log("2.4", text, squad, roll, squad.due, kind="setup", effect=True)


def muster_squad(ctx: Context, key: str) -> Commando:
    party, numbers = box(ctx).commandos[key], box(ctx).parameters
    muster = box(ctx).musters[party.role]
    men, faces = roll_men(ctx, muster, f"the size of {party.name}", BRITISH)
    squad = ctx.add(Commando(id=key, name=party.name, side=BRITISH, grade=muster.grade, role=party.role, men=men))
    if party.role is Role.DEMOLITION:
        squad.charges = numbers.charges
        ctx.log("2.1", "{} rolls {}: {} men, with {} charges.", squad, faces, len(men), squad.charges, kind="setup")
    elif sum(faces) >= numbers.mortar_from:
        squad.shells, squad.smoke_shells = numbers.mortar_shells, numbers.smoke_shells
        ctx.log("2.2", "{} rolls {}: {} men, with a mortar.", squad, faces, len(men), kind="setup")
    else:
        ctx.log("2.2", "{} rolls {}: {} men.", squad, faces, len(men), kind="setup")
    return squad


async def assign_primaries(ctx: Context) -> None:
    """2.3: a different target for each demolition squad."""
    plans, targets = ctx.part(Plans), box(ctx).targets

    def free() -> list[Option[str]]:
        return [
            Option(key, "{}", target, verb="assign", places=(target.at,))
            for key, target in targets.items()
            if key not in plans.primaries
        ]

    for key in box(ctx).squads[Role.DEMOLITION]:
        squad = ctx.unit(key, Commando)
        when = "lost" if squad.due == LOST else f"due in turn {squad.due}"
        words = "Which is the primary target of {} ({} men, {})?", squad, len(squad.men), when
        target = await ctx.ask(BRITISH, free, *words, kind="primary", rule="2.3", unit=squad, secret=True)
        plans.primaries.append(target)
        ctx.log("2.3", "{} is to destroy the {}.", squad, targets[target], kind="setup", secret=BRITISH)


def sentries_at(position: Position, target: str) -> Infantry:
    return position.unit(f"sentries-{target}", Infantry)


def man_post(ctx: Context, key: str) -> Infantry:
    """A hidden post with the least that it may hold."""
    target, muster = box(ctx).targets[key], box(ctx).musters[SENTRIES]
    men = [Figure(muster.rolled)] * box(ctx).parameters.least_sentries
    name, place = f"Sentry post {target.letter}", table(ctx).spelt(target.at)
    post = Infantry(id=f"sentries-{key}", name=name, side=GERMAN, grade=muster.grade, men=men, force=Force.SENTRIES)
    post.place, post.post, post.hidden, post.dug_in = place, key, True, True
    return ctx.add(post)


def posts(position: Position) -> Iterator[Option[str]]:
    for key, target in box(position).targets.items():
        yield Option(
            key, "{}, which has {}", target, len(sentries_at(position, key).men), verb="post", places=(target.at,)
        )


async def muster_sentries(ctx: Context) -> None:
    """3.1: rolls for the sentries, gives each target its least, and posts the leader."""
    muster, targets = box(ctx).musters[SENTRIES], box(ctx).targets
    faces = ctx.dice("the number of sentries", dice(muster.dice, muster.sides), GERMAN)
    least = len(targets) * box(ctx).parameters.least_sentries
    total = max(sum(faces) + muster.plus, least)
    ctx.part(Plans).spare_sentries = total - least
    ctx.part(Raid).unseen_posts = list(targets)
    for key in targets:
        man_post(ctx, key)
    blank = "The Germans post their guards in secret."
    ctx.log("3.1", "The Germans roll {}: {} sentries.", faces, total, kind="setup", secret=GERMAN, blank=blank)
    if muster.figures:
        prompt = "Where does the sentries' leader stand?"
        key = await ctx.ask(GERMAN, lambda: posts(ctx), prompt, kind="leader", rule="3.1", secret=True)
        sentries_at(ctx, key).men[:0] = map(Figure, muster.figures)
        ctx.log("3.1", "The leader is at the {}.", targets[key], kind="setup", secret=GERMAN)


async def post_sentries(ctx: Context) -> None:
    """3.1: the spare sentries, one at a time. How many are left is a secret, so only an option tells it."""
    plans, targets = ctx.part(Plans), box(ctx).targets

    def choices() -> list[Option[str]]:
        return [Option(EVENLY, "Spread the last {} evenly", plans.spare_sentries, value="", verb="spread"), *posts(ctx)]

    def post_one(squad: Infantry) -> None:
        squad.men.append(Figure(box(ctx).musters[SENTRIES].rolled))
        plans.spare_sentries = (plans.spare_sentries or 1) - 1

    prompt = "Where does the next sentry stand?"
    while plans.spare_sentries:
        key = await ctx.ask(GERMAN, choices, prompt, kind="sentry", rule="3.1", secret=True)
        if key and plans.spare_sentries:
            post_one(sentries_at(ctx, key))
        while not key and plans.spare_sentries:
            post_one(min((sentries_at(ctx, each) for each in targets), key=lambda squad: len(squad.men)))
    for key in targets:
        squad = sentries_at(ctx, key)
        ctx.log("3.1", "{} has {} men.", squad, len(squad.men), kind="setup", secret=GERMAN)


def deal_secrets(ctx: Context, side: str | None) -> None:
    """Makes up what a side does not know, to fit what it does."""
    if side != BRITISH:
        deal_primaries(ctx)
    if side != GERMAN and ctx.part(Raid).unseen_posts:
        deal_sentries(ctx)


def deal_primaries(ctx: Context) -> None:
    """A squad that has a charge down is taken to have been sent there."""
    primaries = ctx.part(Plans).primaries
    squads = box(ctx).squads[Role.DEMOLITION][: len(primaries)]
    known = {site.charged_by: key for key, site in ctx.part(Raid).sites.items() if site.charged_by in squads}
    free = [key for key in box(ctx).targets if key not in known.values()]
    primaries[:] = [known.get(squad) or ctx.draw(free) for squad in squads]


def deal_sentries(ctx: Context) -> None:
    raid, muster, phase = ctx.part(Raid), box(ctx).musters[SENTRIES], ctx.state.phase
    hidden = [man_post(ctx, key) for key in raid.unseen_posts]
    seen = raid.sentries_seen - (len(muster.figures) if raid.leader_seen else 0)
    least = seen + sum(len(squad.men) for squad in hidden)
    floor = len(box(ctx).targets) * box(ctx).parameters.least_sentries
    totals = (
        max(floor, muster.plus + sum(ctx.draw([*range(1, muster.sides + 1)]) for _ in range(muster.dice)))
        for _ in range(_MOST_DEALS)
    )
    spare = next((total - least for total in totals if total >= least), 0)
    if phase != "garrison" and not raid.leader_seen:
        ctx.draw(hidden.copy()).men[:0] = map(Figure, muster.figures)
    ctx.part(Plans).spare_sentries = spare if phase in ("garrison", "sentries") else 0
    for _ in range(spare - (ctx.part(Plans).spare_sentries or 0)):
        ctx.draw(hidden.copy()).men.append(Figure(muster.rolled))
