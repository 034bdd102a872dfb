"""What a player gains over another in the same seat."""

from typing import Any, NamedTuple

from areagame._bots.features import lead
from areagame._lab import estimates
from areagame._lab.estimates import Estimate
from areagame._lab.layout import counted, interval, number
from areagame._lab.study import Study


class Gain(NamedTuple):
    side: str
    against: str
    games: int
    lead: Estimate
    wins: Estimate
    is_scored: bool
    """False in a game that is only won or lost, where the lead says nothing."""

    @classmethod
    def of(cls, usual: Study, tried: Study, side: str) -> "Gain":
        pairs = [(a, b) for a, b in zip(usual.results, tried.results, strict=False) if not (a.error or b.error)]
        leads = estimates.mean_difference([lead(b.scores, side) - lead(a.scores, side) for a, b in pairs])
        wins = estimates.rate_difference([(b.winner == side) - (a.winner == side) for a, b in pairs])
        is_scored = any(any(result.scores.values()) for pair in pairs for result in pair)
        return cls(side, usual.sample.lineup.player_names[side], len(pairs), leads, wins, is_scored)

    def __str__(self) -> str:
        shown = {"lead": self.lead, "wins": self.wins} if self.is_scored else {"wins": self.wins}
        figures = ", ".join(
            f"{name} {number(each.value, name == 'wins', signed=True)} ({interval(each, name == 'wins', signed=True)})"
            for name, each in shown.items()
        )
        unsure = [name for name, each in shown.items() if each.within_noise]
        verdict = f" The change in {' and in '.join(unsure)} is within the noise." * bool(unsure)
        return f"{self.side}, over {self.against} on {counted(self.games, 'seed')}: {figures}.{verdict}"

    def to_dict(self) -> dict[str, Any]:
        return {"against": self.against, "games": self.games, "lead": self.lead.to_dict(), "wins": self.wins.to_dict()}
