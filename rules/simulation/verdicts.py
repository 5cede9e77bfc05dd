"""A simulation's figures in plain words."""

from rules.core.words import names, plural
from rules.simulation.report import Difference, Figure, Findings, Report


def percent(share: float) -> str:
    """What happened never reads as 0%, nor what sometimes failed as 100%."""
    text = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text


def value_in_words(figure: Figure, is_chance: bool) -> str:
    return percent(figure.value) if is_chance else f"{figure.value:,.1f}"


def margin_in_words(figure: Figure, is_chance: bool) -> str:
    return f"± {figure.margin * (100 if is_chance else 1):,.1f}"


def change_in_words(difference: Difference) -> str:
    scale = 100 if difference.is_chance else 1
    change = difference.change.value * scale
    if 0 < abs(change) < 0.05:
        return f"under 0.1{' points' if scale > 1 else ''}"
    amount = f"{change:+,.1f}".replace("-", "−")
    return f"{amount} {margin_in_words(difference.change, difference.is_chance)}{' points' if scale > 1 else ''}"


def verdict(report: Report) -> str:
    if report.draws.value > 0.5:
        return f"Neither side can finish it: {percent(report.draws.value)} of these fights are a draw."
    rounds = plural(round(report.rounds.value), "round")
    text = f"The party wins {percent(report.wins.value)} of these fights, in about {rounds}"
    if not report.someone_drops.value:
        return f"{text}, and nobody ever drops."
    worst = max(report.characters.values(), key=lambda each: each.dropped.value)
    whom = f", most often {worst.name}" if len(report.characters) > 1 else ""
    dies = f"someone dies in {percent(report.someone_dies.value)}" if report.someone_dies.value else "nobody dies"
    return f"{text}; someone drops in {percent(report.someone_drops.value)}{whom}, and {dies}."


def comparison(findings: Findings) -> str:
    if not any(each.change.value or each.change.margin for each in findings.differences):
        return "It changes nothing in these fights: the rule never came into play, or made no difference."
    if not (real := [each for each in findings.differences if not each.is_noise]):
        return "Every difference is within the margin of error, so it may be only noise. More fights narrow the margin."
    return f"It moves {names(f'{each.subject} from {before_and_after(each)}' for each in real[:3])}."


def before_and_after(difference: Difference) -> str:
    return " to ".join(value_in_words(each, difference.is_chance) for each in (difference.before, difference.after))
