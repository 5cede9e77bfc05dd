"""A pretend fight in which to try a rule or a card. It travels with the editor's form, and touches no campaign."""
