"""Answers two questions about Raid on St. Nazaire, for docs/studies.md.

python benchmarks/questions.py game-log [--games 8000] [--confirm 1500] [--out FILE]
python benchmarks/questions.py variants [--games 400]
"""

import argparse

import areagame

RAID, SIDE = "st-nazaire", "british"
VARIANTS = ("no-bombing-raid", "u-593")
LANDINGS = ("336", "366")
IN_LAUNCHES = "newman birney walton bradley wilson swayne hodgson burn woodcock moss pennington hooper haines"
PRIMARIES = {
    "chant": "222 111 133",
    "smalley": "215 111 133",
    "purdon": "256 111 133 143 212",
    "brett": "161 111 143 212",
    "walton": "332 212 213 331 441",
    "bradley": "324 213 321 331 443",
    "wilson": "315 212 331 441",
    "swayne": "316 212 213 331 443",
    "woodcock": "211 133 212 213 331",
    "pennington": "266 143 211 212 213 331",
}
"""Each party's target of 1942, and then some that were nobody's or are nearer."""


def game_log(games=8000, confirm=1500, out=None, **terms):
    vary = {f"game-log.{party}.landing": LANDINGS for party in IN_LAUNCHES.split()}
    vary |= {f"game-log.{party}.primary": targets.split() for party, targets in PRIMARIES.items()}
    best = areagame.tune(RAID, vary, games, maximise=SIDE, confirm=confirm, **terms)
    print(best, best.confirmation.a, best.confirmation.b, sep="\n\n")
    if out:
        best.write_toml(out)


def variants(games=400, **terms):
    usual = areagame.simulate(RAID, games, **terms)
    for variant in VARIANTS:
        print(areagame.Comparison(usual, areagame.simulate(RAID, games, variants=[variant], **terms)), end="\n\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    questions = parser.add_subparsers(required=True)
    for name, answer in (("game-log", game_log), ("variants", variants)):
        question = questions.add_parser(name, argument_default=argparse.SUPPRESS)
        question.set_defaults(answer=answer)
        question.add_argument("--games", type=int)
        question.add_argument("--workers", type=int)
        if answer is game_log:
            question.add_argument("--confirm", type=int)
            question.add_argument("--out")
    terms = vars(parser.parse_args())
    terms.pop("answer")(**terms)


if __name__ == "__main__":
    main()
