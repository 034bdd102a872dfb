# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._components import FixtureKind as FixtureKind, IronCoast as IronCoast, Role as Role
from ._rules.activation import ACTIVATION as ACTIVATION, roll_actions as roll_actions
from ._rules.activation import Demolish as Demolish, Embark as Embark, Fight as Fight, Shoot as Shoot
from ._rules.demolition import DEMOLITION as DEMOLITION, demolish as demolish
from ._rules.escape import escape_is_open as escape_is_open
from ._rules.germans import GERMAN_ADVANCE as GERMAN_ADVANCE, GERMAN_FIRE as GERMAN_FIRE
from ._rules.germans import activate_defender as activate_defender, advance as advance
from ._rules.combat import fight as fight
from ._rules.movement import Move as Move, plan_move as plan_move
from ._rules.arrivals import reinforce as reinforce
from ._rules.combat import HARD_TARGET as HARD_TARGET, SOFT_TARGET as SOFT_TARGET, protection as protection
from ._rules.combat import shoot as shoot, take_hit as take_hit
from ._state import Activation as Activation, Commando as Commando, Defender as Defender, Fixture as Fixture
from ._state import Piece as Piece, Raid as Raid
