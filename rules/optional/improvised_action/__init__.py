from rules.optional.improvised_action import drafts, firing, history, panel
from rules.optional.improvised_action.declaration import rule

__all__ = ["drafts", "firing", "history", "panel", "rule"]
