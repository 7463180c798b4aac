"""How much input is accepted. Each limit lies above real use."""

from depscreen.errors import InputError

MEGABYTE = 1 << 20
GIGABYTE = 1 << 30

MAX_HOURS = 4
MAX_DAYS = 120
MAX_FACE_ROWS = 1_000_000
MAX_FILE_BYTES = 4 * GIGABYTE
MAX_TEXT_BYTES = 400 * MEGABYTE
MAX_DOCUMENT_BYTES = 32 * MEGABYTE
MAX_SEGMENTS_BYTES = 64 * MEGABYTE
MAX_WORKBOOK_CELLS = 50_000_000
MAX_TRANSCRIPT_CHARACTERS = 2_000_000
MAX_UNPACKED_BYTES = 12 * GIGABYTE
MAX_MEMBERS = 5_000
MAX_FILES_READ = 300


def check_size(name: str, size: int, limit: int) -> None:
    """Refuse a file, or what it unpacks to, of more than `limit` bytes."""
    if size > limit:
        raise InputError(
            f"{name} holds {size / MEGABYTE:,.0f} MB and the limit is {limit / MEGABYTE:,.0f} MB; "
            "supply only the files of one session, or a shorter recording."
        )


def check_duration(name: str, seconds: float) -> None:
    """Refuse a recording that runs longer than an interview could."""
    if seconds > MAX_HOURS * 3600:
        raise InputError(
            f"{name} runs past the limit of {MAX_HOURS} hours; cut it down to the interview."
        )
