"""Rule sets that a server has saved under a name."""

from bot._casino.saved_rules.office import (
    MOST_SAVED,
    SavedRules,
    may_save,
    require_saver,
    require_server,
    spelt_out,
)

__all__ = ["MOST_SAVED", "SavedRules", "may_save", "require_saver", "require_server", "spelt_out"]
