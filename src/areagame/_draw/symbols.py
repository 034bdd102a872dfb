"""Standard military symbols: a frame 24 by 16 about the origin, and the mark of an arm in it."""

_FRAME = "M-12-8h24v16h-24z"
_CROSS = "M-12-8L12 8M-12 8L12-8"
_SLASH = "M-12 8L12-8"
_TRACK = "M-4-4h8a4 4 0 0 1 0 8h-8a4 4 0 0 1 0-8z"
_BALL = "M-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0"

# Each is what is filled, and what is stroked.
_ARMS = {
    "unit": ("", ""),
    "infantry": ("", _CROSS),
    "motorised": ("", _CROSS + "M0-8V8"),
    "mechanised": ("", _CROSS + _TRACK),
    "airborne": ("", _CROSS + "M-4.4 6.6q2.2-3.6 4.4 0q2.2-3.6 4.4 0"),
    "mountain": ("M-4 8L0 3.2 4 8z", _CROSS),
    "marines": ("", "M0-5.5V5.5M-3-3h6M-6 1.5Q-5 5.5 0 5.5T6 1.5"),
    "machine-gun": ("M-12-8h4v16h-4z", _CROSS),
    "cavalry": ("", _SLASH),
    "armour": ("", _TRACK),
    "recon": ("", _SLASH + _TRACK),
    "artillery": (_BALL, ""),
    "self-propelled": (_BALL, _TRACK),
    "mortar": ("", "M-2 4a2 2 0 1 0 4 0a2 2 0 1 0-4 0M0 2V-6M-3-3L0-6 3-3"),
    "anti-tank": ("", "M-12 8L0-8 12 8"),
    "anti-aircraft": ("", "M-12 8Q0-5 12 8"),
    "engineers": ("", "M-7 3V-3H7V3M0-3V3"),
    "headquarters": ("", "M-12-3.5H12"),
    "supply": ("", "M-12 3.5H12"),
}
PREFIX = "nato-"
SYMBOLS = {PREFIX + arm: (filled, _FRAME + stroked) for arm, (filled, stroked) in _ARMS.items()}
