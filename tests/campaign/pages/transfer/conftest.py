from tests.campaign.play.playing import t

__all__ = ["t"]
