"""The bestiary's pages. Only GMs see them."""
