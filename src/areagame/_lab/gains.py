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

    @classmethod
    def of(cls, usual: Study, tried: Study, side: str) -> "Gain":
        pairs = [(a, b) for a, b in zip(usual.results, tried.results, strict=False) if not (a.error or b.error)]
        leads = estimates.mean_difference([lead(b.scores, side) - lead(a.scores, side) for a, b in pairs])
        wins = estimates.rate_difference([(b.winner == side) - (a.winner == side) for a, b in pairs])
        return cls(side, usual.sample.lineup.player_names[side], len(pairs), leads, wins)

    def __str__(self) -> str:
        lead, wins = (
            f"{number(each.value, is_rate, signed=True)} ({interval(each, is_rate, signed=True)})"
            for each, is_rate in ((self.lead, False), (self.wins, True))
        )
        verdict = " The change in lead is within the noise." * self.lead.within_noise
        return f"{self.side}, over {self.against} on {counted(self.games, 'seed')}: lead {lead}, wins {wins}.{verdict}"

    def to_dict(self) -> dict[str, Any]:
        return {"against": self.against, "games": self.games, "lead": self.lead.to_dict(), "wins": self.wins.to_dict()}
