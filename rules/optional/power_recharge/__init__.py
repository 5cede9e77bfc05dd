from rules.optional.power_recharge import heroic_moments, points, reward, roll
from rules.optional.power_recharge.declaration import rule

__all__ = ["heroic_moments", "points", "reward", "roll", "rule"]
