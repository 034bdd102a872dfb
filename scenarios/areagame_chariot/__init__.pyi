# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._components import Chariot as Chariot, Role as Role
from ._players.german import BRIGADE_HUNTS as BRIGADE_HUNTS, GERMAN_FIRE as GERMAN_FIRE, LIGHT as LIGHT
from ._players.german import SENTRIES_HOLD as SENTRIES_HOLD, STOSSTRUPPEN_CONTAIN as STOSSTRUPPEN_CONTAIN, Aim as Aim
from ._rules.actions import Charge as Charge, Fire as Fire, Leave as Leave, Mount as Mount, Place as Place, Run as Run
from ._rules.actions import SetOff as SetOff, Smoke as Smoke, Watch as Watch
from ._rules.arrivals import Transport as Transport, raise_stosstruppen as raise_stosstruppen
from ._rules.assault import assault_dice as assault_dice, charge as charge
from ._rules.casualties import FIRST_AID as FIRST_AID, holds as holds, treat as treat
from ._rules.demolition import DEMOLITION as DEMOLITION, explode as explode, may_attack as may_attack
from ._rules.demolition import place_charge as place_charge
from ._rules.destinations import Move as Move
from ._rules.escape import EVASION as EVASION, escape_number as escape_number
from ._rules.firepower import defence as defence, firepower as firepower
from ._rules.harbour import SEARCHLIGHT as SEARCHLIGHT, run_the_gauntlet as run_the_gauntlet
from ._rules.initiative import initiative_dice as initiative_dice
from ._rules.movement import plan_move as plan_move, top_speed as top_speed
from ._rules.reactions import Reaction as Reaction, goes_first as goes_first
from ._rules.shooting import shoot as shoot, spots as spots
from ._state import Commando as Commando, Condition as Condition, Figure as Figure, Force as Force, Infantry as Infantry
from ._state import Piece as Piece, Plans as Plans, Raid as Raid, Site as Site, Squad as Squad, Toll as Toll
from ._state import Vehicle as Vehicle
