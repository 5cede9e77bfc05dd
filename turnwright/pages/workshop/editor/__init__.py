"""The sentence editor. The form holds the whole draft, so nothing is stored until it is saved."""
