"""Effects, their conditions and modifiers, and how long they last."""
