"""Small widgets. Whatever may hold a user's text is escaped here and never read as Markdown."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from depscreen.errors import InputError
from depscreen.io.amounts import counted
from depscreen.io.sound.wav import to_wav
from depscreen.io.sources import Source
from depscreen.progress import Progress
from depscreen.report.chart import Chart
from depscreen.report.plotly_chart import to_plotly
from depscreen.report.quotes import Quote
from depscreen.report.safety import Safety
from depscreen.session import SAMPLE_RATE, Audio
from depscreen.ui import access, fields, warm
from depscreen.ui.workspace import Workspace, fresh_number

Item = TypeVar("Item")
SAFETY_STYLES = {"stated": "alert", "hint": "caution", "history": "notice"}


def text(words: str) -> None:
    st.html(f'<p class="plain">{escape(words)}</p>')


def small(*lines: str) -> None:
    if shown := "".join(f'<p class="small">{escape(line)}</p>' for line in lines if line):
        st.html(shown)


def tag(kind: str, name: str) -> str:
    return f'<span class="tag {kind}">{escape(name)}</span>'


def quotation(quote: Quote) -> str:
    """As HTML. On the Screen page a tap on it finds it in the transcript."""
    kind = f"<b>{quote.kind}</b> " if quote.kind else ""
    link = "" if quote.passage is None else f' data-passage="{quote.passage}"'
    context = escape(quote.context)
    words = f"<span{link}>“{escape(quote.text)}”</span>"
    return f'<p class="quote">{kind}{words} <span class="small">{context}</span></p>'


def quotations(quotes: Sequence[Quote], leading: int) -> str:
    """As HTML, with all but the leading ones a tap away. A cue that several share is given once."""
    cues = [quote.cue for quote in quotes]
    lines = [
        quotation(replace(quote, cue="") if cues[place - 1 : place] == [quote.cue] else quote)
        for place, quote in enumerate(quotes)
    ]
    if others := lines[leading:]:
        more = f"<summary>{counted(len(others), 'more passage')}</summary>"
        lines[leading:] = [f"<details>{more}{''.join(others)}</details>"]
    return "".join(lines)


def panel(
    style: str, title: str, *lines: str, quotes: Sequence[Quote] = (), leading: int | None = None
) -> None:
    """`style` is alert, caution or notice."""
    body = [f"<p><b>{escape(title)}</b></p>"] if title else []
    body += [f"<p>{escape(line)}</p>" for line in lines if line]
    _panel(style, "".join([*body, quotations(quotes, leading or len(quotes))]))


def _panel(style: str, body: str) -> None:
    role = "alert" if style == "alert" else "note"
    st.html(f'<div class="panel {style}" role="{role}">{body}</div>')


def safety(notice: Safety) -> None:
    if notice.kind is None:
        small(str(notice))
        return
    _panel(
        SAFETY_STYLES[notice.kind],
        f'<p><span class="small visit">{escape(notice.visit)}</span>'
        f'<b class="heading">{escape(notice.title)}</b> {escape(notice.detail)}</p>'
        + quotations(notice.quotes, notice.leading),
    )


def to_the_top(occasion: object) -> None:
    """Scroll up, once for each `occasion`, so that nothing urgent appears out of sight."""
    script = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0)"
    st.container(key="unseen-scroll").html(
        f"<script>{script} // {hash(occasion)}</script>", unsafe_allow_javascript=True
    )


def problem(error: Exception | str) -> None:
    panel("caution", "", str(error))


def table(rows: Iterable[Sequence[str]], *, header: bool = False, named: bool = True) -> None:
    """With `named`, the first column is bold. A cell's later lines are small print."""

    def cell(tag: str, content: str) -> str:
        first, *rest = map(escape, content.split("\n"))
        notes = "".join(f'<p class="small">{line}</p>' for line in rest if line)
        return f"<{tag}>{first}{notes}</{tag}>"

    body = "".join(
        f"<tr>{''.join(cell('th' if header and not number else 'td', item) for item in row)}</tr>"
        for number, row in enumerate(rows)
    )
    if body:
        st.html(f'<table class="sheet{" named" if named else ""}">{body}</table>')


def chart(drawing: Chart | go.Figure, key: str) -> None:
    figure = to_plotly(drawing) if isinstance(drawing, Chart) else drawing
    st.plotly_chart(figure, theme=None, key=key, config={"displayModeBar": False})


def side_by_side(charts: Sequence[Chart], key: str) -> None:
    columns = st.container(key=f"stack-{key}").columns(len(charts))
    for number, (column, drawing) in enumerate(zip(columns, charts, strict=True)):
        with column:
            chart(drawing, f"{key}-{number}")


def paged(workspace: Workspace, label: str, items: Sequence[Item], size: int) -> Sequence[Item]:
    """The items on the page that the user has chosen, if there are more than `size`."""
    first = 0
    with st.container():
        if len(items) > size:
            page = fields.remembered(workspace, f"{label}-{workspace.visit.number}-{len(items)}", 0)
            first = st.radio(
                label,
                format_func=lambda start: f"{start + 1} to {min(start + size, len(items))}",
                horizontal=True,
                **fields.chosen(*page, range(0, len(items), size)),
            )
    return items[first : first + size]


@contextmanager
def progress_bar(first_stage: str) -> Iterator[Progress]:
    slot = st.empty()

    def show(stage: str, done: float) -> None:
        access.note_activity()
        slot.progress(min(max(done, 0.0), 1.0), "".join(filter(_is_plain, stage)))

    show(first_stage, 0)
    warm.wait()
    try:
        yield show
    finally:
        slot.empty()


def _is_plain(character: str) -> bool:
    return character.isalnum() or character in " ,()-"


def erase(
    label: str,
    warning: str,
    action: Callable[..., object],
    *arguments: Any,
    yes: str = "Yes, erase",
) -> None:
    """A button that asks before its `action` erases anything. `warning` is unique on the page."""
    key = f"erase-{warning}"

    def close() -> None:
        st.session_state[key] = False

    def confirm() -> None:
        action(*arguments)
        close()

    with st.popover(label, key=key, on_change="rerun"):
        text(warning)
        with st.container(horizontal=True):
            st.button(yes, key=f"{key}-yes", type="primary", on_click=confirm)
            st.button("No, go back", key=f"{key}-no", on_click=close)


def download(label: str, name: str, make: Callable[[], str | bytes], **options: Any) -> None:
    """`make` runs at the tap, which waits until the page is redrawn with all that was typed."""
    st.download_button(label, make, name, key=f"download-{label}", on_click="ignore", **options)


def drop_zone(
    workspace: Workspace,
    label: str,
    take: Callable[[list[Source]], object],
    *,
    folders: bool = False,
    **options: Any,
) -> None:
    """Give each upload to `take`, once. What it refuses is said until the next upload."""
    refusal = f"refusal-{label}"
    if sources := _uploaded(workspace, label, folders, options):
        workspace.typed[refusal] = ""
        try:
            take(sources)
        except InputError as error:
            workspace.typed[refusal] = str(error)
        finish_upload(workspace)
        st.rerun()
    with st.container():
        if message := workspace.typed.get(refusal):
            panel("caution", "", *message.splitlines())


def _uploaded(
    workspace: Workspace, label: str, folders: bool, options: dict[str, Any]
) -> list[Source]:
    slot = st.container()
    folder = folders and st.toggle("Browse for a folder", key=f"folder-{label}")
    files = slot.file_uploader(
        label,
        accept_multiple_files="directory" if folder else True,
        key=f"upload-{label}-{folder}-{workspace.uploads}",
        **options,
    )
    sources, uses = [], Counter[str]()
    for file in files:  # Files dropped from different folders may come with the same name.
        uses[file.name] += 1
        name = file.name if uses[file.name] == 1 else f"copy {uses[file.name]} of {file.name}"
        sources.append(Source.from_bytes(name, file.getvalue()))
    return sources


def finish_upload(workspace: Workspace) -> None:
    workspace.uploads = fresh_number()
    free_uploads()


def free_uploads() -> None:
    """Streamlit would keep every upload's bytes until the browser session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def player(audio: Audio, start_s: float, end_s: float) -> None:
    first, last = (max(0, round(seconds * SAMPLE_RATE)) for seconds in (start_s, end_s))
    if len(samples := audio.samples[first:last]):
        st.audio(to_wav(samples))
