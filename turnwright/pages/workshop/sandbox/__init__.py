"""A pretend fight in which to try a rule. It travels with the editor's form, and never touches the campaign."""
