"""The daily rhythm in the measures table."""

from operator import attrgetter
from typing import NamedTuple

from depscreen.errors import Declined
from depscreen.features.definition import Definition, Family
from depscreen.features.motion.days import STILL_COUNTS, valid_days
from depscreen.features.motion.rhythm import Rhythm, rhythm
from depscreen.session import Session

_FEWEST_DAYS = 2
_LEVEL, _OF_THE_MEAN = "counts a minute", "% of the mean"
_MEANINGS = {
    "night": (_LEVEL, "Mean activity from 00:00 to 06:00."),
    "morning": (_LEVEL, "Mean activity from 06:00 to 12:00."),
    "afternoon": (_LEVEL, "Mean activity from 12:00 to 18:00."),
    "evening": (_LEVEL, "Mean activity from 18:00 to 24:00."),
    "most_active_ten_hours": (_LEVEL, "M10: each day's busiest ten hours, averaged."),
    "least_active_five_hours": (_LEVEL, "L5: each day's quietest five hours, averaged."),
    "relative_amplitude": ("0 to 1", "(M10 - L5) / (M10 + L5), averaged over the days."),
    "peak_hour": ("hours after midnight", "Crest of the fitted 24-hour cosine, from 3 to 27."),
    "regularity": ("up to 1", "Interdaily stability, less what chance would give."),
    "fragmentation": ("about 0 to 2", "Intradaily variability of the hourly means."),
    "still_by_day_percent": ("%", f"Minutes of {STILL_COUNTS} counts or less, 09:00 to 21:00."),
    "minute_variability_percent": (_OF_THE_MEAN, "Mean change between minutes, 09:00 to 21:00."),
    "day_variability_percent": (_OF_THE_MEAN, "Standard deviation of the days' totals."),
}


class _Worn(NamedTuple):
    device: str
    days: int
    rhythm: Rhythm


def _worn(session: Session) -> _Worn | None:
    if session.actigraphy is None:
        return None
    days = valid_days(session.actigraphy).to_numpy()
    if len(days) < _FEWEST_DAYS:
        raise Declined(f"The watch was worn throughout on fewer than {_FEWEST_DAYS} days.")
    return _Worn(session.actigraphy.device, len(days), rhythm(days))


RHYTHM: Family[_Worn] = Family(
    "rhythm",
    _worn,
    [
        Definition("watch", "text", "Counts compare only within one kind.", attrgetter("device")),
        Definition("activity_days", "days", "Days worn and recorded.", attrgetter("days")),
        *(
            Definition(f"activity_{name}", *_MEANINGS[name], attrgetter(f"rhythm.{name}"))
            for name in Rhythm._fields
        ),
    ],
)
