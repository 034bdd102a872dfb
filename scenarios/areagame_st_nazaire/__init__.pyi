# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._components import BoatType as BoatType, CommandoKind as CommandoKind, Raid as Raid
from ._rules.activation import ACTIVATION as ACTIVATION, bring_squad as bring_squad, muster as muster
from ._rules.boat_damage import HARBOR_DEFENSE as HARBOR_DEFENSE, boat_mf as boat_mf, hit_boat as hit_boat
from ._rules.commando_fire import Attack as Attack, Weapon as Weapon, fire_modifiers as fire_modifiers, shoot as shoot
from ._rules.commando_movement import commando_mf as commando_mf
from ._rules.covering_fire import COVERING_FIRE as COVERING_FIRE, HIT_EFFECT as HIT_EFFECT
from ._rules.demolition import DEMOLITION as DEMOLITION, Job as Job, Task as Task
from ._rules.demolition import detonation_modifiers as detonation_modifiers
from ._rules.demolition import preparation_modifiers as preparation_modifiers
from ._rules.fire_on_boats import OPEN_SEA_ENCOUNTER as OPEN_SEA_ENCOUNTER, boat_modifiers as boat_modifiers
from ._rules.german_fire import GERMAN_FIRE as GERMAN_FIRE, fire_at as fire_at
from ._rules.german_movement import GERMAN_MOVEMENT as GERMAN_MOVEMENT, Move as Move, Mover as Mover
from ._rules.landings import Crossing as Crossing
from ._rules.losses import wound as wound
from ._rules.naval_movement import Course as Course, Errand as Errand
from ._rules.rescue import Batch as Batch
from ._rules.searchlights import ILLUMINATION as ILLUMINATION, RESTORATION as RESTORATION
from ._rules.targets import TORPEDO as TORPEDO, Blast as Blast, strike as strike
from ._state import Boat as Boat, Charges as Charges, Commando as Commando, Emplacement as Emplacement
from ._state import GameLog as GameLog, Garrison as Garrison, German as German, Gun as Gun, Port as Port
from ._state import Searchlight as Searchlight, Status as Status, Stosstrupp as Stosstrupp
