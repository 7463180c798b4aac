"""Fields whose values live in the workspace, and reach it before any tap acts.

`assets/taps.js` holds a tap, presses the hidden button drawn here, and waits for the counts.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec

import streamlit as st

from depscreen.paths import ASSETS
from depscreen.ui import access
from depscreen.ui.workspace import Workspace, fresh_number

P = ParamSpec("P")
Store = Callable[[Any], object]
_FIELDS, _COUNTS = "fields", "counts"


@dataclass
class _Field:
    key: str
    first: Any
    shown: Any
    store: Store


def bound(name: str, value: Any, store: Store, argument: str = "value") -> dict[str, Any]:
    """Arguments that make a widget show `value` and `store` a change.

    A value changed from elsewhere gets a new widget. Written into the old one, it would be undone
    by the browser's next message, which would look like the user's own edit.
    """
    fields: dict[str, _Field] = st.session_state.setdefault(_FIELDS, {})
    field = fields.get(name)
    if field is None or field.key not in st.session_state or field.shown != value:
        field = fields[name] = _Field(f"field-{fresh_number()}", value, value, store)
    field.store = store
    return {"key": field.key, argument: field.first, "on_change": store_edits}


def chosen(name: str, value: Any, store: Store, options: Iterable[Any]) -> dict[str, Any]:
    """`bound`, for a select box or radio buttons."""
    arguments, listed = bound(name, value, store, "index"), list(options)
    return arguments | {"options": listed, "index": listed.index(arguments["index"])}


def remembered(
    workspace: Workspace, name: str, default: Any = ""
) -> tuple[str, Any, Callable[[Any], None]]:
    """The first arguments of `bound` or `chosen`, for a value that has no other home."""
    return name, workspace.typed.get(name, default), lambda new: workspace.typed.update({name: new})


def store_edits() -> None:
    """Store every field that has changed, since a later tap can cut a callback short."""
    access.note_activity()
    fields: dict[str, _Field] = st.session_state.get(_FIELDS, {})
    for name, field in list(fields.items()):
        if field.key not in st.session_state:
            del fields[name]
        elif (value := st.session_state[field.key]) != field.shown:
            field.shown = value
            field.store(value)


def fragment(draw: Callable[P, None]) -> Callable[P, None]:
    """A part of a page that redraws alone when one of its fields changes."""

    @wraps(draw)
    def redraw(*arguments: P.args, **options: P.kwargs) -> None:
        store_edits()
        draw(*arguments, **options)

    return st.fragment(redraw)


@contextmanager
def taps_in_order() -> Iterator[None]:
    """Around a page: tell the browser when its fields are stored, and when the page is drawn."""
    store_edits()
    counts: Counter[str] = st.session_state.setdefault(_COUNTS, Counter())
    with st.container(key="unseen-top"):
        script = (ASSETS / "taps.js").read_text()
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
        st.button("Send the fields", key="send-fields", on_click=counts.update, args=[["sent"]])
        st.html(f'<p class="count-stored">{counts["sent"]}</p>')
    yield
    st.container(key="unseen-foot").html(f'<p class="count-drawn">{counts["sent"]}</p>')
