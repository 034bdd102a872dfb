# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._components import Edge as Edge, Figure as Figure, NightDrop as NightDrop, Purchase as Purchase
from ._components import Specialty as Specialty
from ._rules.actions import Heal as Heal, Mount as Mount, Storm as Storm, activate as activate
from ._rules.assault import assault as assault
from ._rules.fire import opportunity_fire as opportunity_fire, resolve_attack as resolve_attack
from ._rules.losses import damage as damage, suppress as suppress, take_losses as take_losses
from ._rules.movement import Way as Way, allowance as allowance, ways as ways
from ._rules.night import sees as sees
from ._rules.odds import protection as protection
from ._rules.paradrop import DRIFT as DRIFT, LANDING as LANDING, LOST_SQUAD as LOST_SQUAD, land as land
from ._rules.weapons import Attack as Attack, Fire as Fire, direct_fire as direct_fire, mortar_fire as mortar_fire
from ._rules.weapons import supporting_fire as supporting_fire
from ._state import Action as Action, Counterattack as Counterattack, Damage as Damage, Morale as Morale, Piece as Piece
from ._state import Posture as Posture, Round as Round, Squad as Squad, Token as Token, Town as Town, Vehicle as Vehicle
