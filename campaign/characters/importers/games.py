from campaign.characters.importers.reading import Unreadable

GAMES = {"dnd4e": "D&D 4e", "dnd5e": "D&D 5e", "pf2e": "Pathfinder 2e"}


def check_game(format_name: str, game: str, wanted: str | None) -> None:
    if wanted and game != wanted:
        raise Unreadable(f"This file ({format_name}) is for {GAMES[game]}, not for {GAMES[wanted]}.")
