# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._board import Battlefield as Battlefield, Gait as Gait, Move as Move
from ._components import Memoir as Memoir
from ._match import Match as Match, play_match as play_match
from ._pieces import Arm as Arm, Card as Card
from ._players.doctrines import BATTLE as BATTLE, CARD as CARD, MOVE as MOVE, ORDER as ORDER, REPAIR as REPAIR
from ._players.doctrines import RETREAT as RETREAT, STRIKE as STRIKE, TAKE_GROUND as TAKE_GROUND, Spot as Spot
from ._raid.demolition import Demolition as Demolition
from ._raid.state import Raid as Raid
from ._rules.battle import Action as Action, Ambush as Ambush, Attack as Attack, WireCutting as WireCutting
from ._rules.battle import battle_options as battle_options, may_take_ground as may_take_ground
from ._rules.deck import read_card as read_card, replace_card as replace_card
from ._rules.dice import Handful as Handful, dice_against as dice_against, firepower as firepower, targets as targets
from ._rules.losses import Retreat as Retreat, eliminate as eliminate, retreat_steps as retreat_steps, suffer as suffer
from ._rules.movement import closed_hexes as closed_hexes, gait as gait, is_fixed as is_fixed, make_move as make_move
from ._rules.movement import moves as moves, passes_through as passes_through, relocate as relocate
from ._rules.orders import muster as muster
from ._rules.tactics import repair_limit as repair_limit
from ._rules.turn import begin_turn as begin_turn, carry_out as carry_out
from ._rules.victory import award_medal as award_medal
from ._state import Cards as Cards, Medals as Medals, Play as Play, Troop as Troop, Works as Works
