"""What the two games share. Private: nothing here knows either game."""

import sys

from _cardkit.old_names import OldModules

__version__ = "0.3.0"

sys.meta_path.append(OldModules())
