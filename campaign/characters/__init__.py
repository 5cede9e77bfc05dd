"""What creatures are: characters, the bestiary and the power library. Nothing here logs or pushes."""
