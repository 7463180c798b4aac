"""Which sign-ins still stand. Streamlit's cookie lasts 30 days, so the server keeps a list."""

import time
from collections.abc import Callable
from dataclasses import dataclass

LONGEST_S = 8 * 3600
IDLE_S = 30 * 60


@dataclass(frozen=True)
class SignIn:
    """From the provider's token: whom it names, when it was issued, and its one-off number."""

    user: str
    issued: float
    nonce: str = ""


class SignIns:
    """A sign-in from before this list began is refused: it may have been signed out."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._began = int(clock())
        self._active: dict[SignIn, float] = {}

    def stands(self, sign_in: SignIn) -> bool:
        now = self._clock()
        return (
            sign_in.issued >= self._began
            and now - sign_in.issued < LONGEST_S
            and now - self._active.get(sign_in, sign_in.issued) < IDLE_S
        )

    def use(self, sign_in: SignIn) -> None:
        if self.stands(sign_in):
            self._active[sign_in] = self._clock()

    def end(self, user: str) -> None:
        """End each of a user's sign-ins, in whichever browser."""
        for sign_in in list(self._active):
            if sign_in.user == user:
                self._active[sign_in] = 0


SIGN_INS = SignIns()
