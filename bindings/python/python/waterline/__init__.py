"""An ocean whose water you can ask about.

Units are metres, seconds and degrees. +x is east, +y is up and +z is south. Bearings run clockwise from north.

>>> sea = waterline.Sea(waterline.Preset.built_in("gale"))
>>> heights = sea.at(90.0).heights_at([[0.0, 0.0], [120.0, -40.0]])
"""

from ._waterline import *
from ._waterline import __all__ as __all__
