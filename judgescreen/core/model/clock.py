"""The game clock, in words."""

from judgescreen.core.model.words import plural

MINUTE = 60
TURN = 10 * MINUTE
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def time_of_day(clock: int) -> str:
    return f"day {clock // DAY + 1}, {clock % DAY // HOUR:02d}:{clock % HOUR // MINUTE:02d}"


def span(seconds: int) -> str:
    """A length of time: `2 days`, `1 h 30 min`, `40 s`."""
    if seconds >= DAY:
        hours = seconds % DAY // HOUR
        return plural(seconds // DAY, "day") + (f" {hours} h" if hours else "")
    if seconds >= HOUR:
        minutes = seconds % HOUR // MINUTE
        return f"{seconds // HOUR} h" + (f" {minutes} min" if minutes else "")
    return f"{seconds // MINUTE} min" if seconds >= MINUTE else f"{seconds} s"
