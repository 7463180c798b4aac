"""The members of a zip or a tar, as streams. Nothing is unpacked to disk."""

import tarfile
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, cast

from isal import igzip

from depscreen.errors import InputError
from depscreen.io import office
from depscreen.io.damage import decoding
from depscreen.io.file import File
from depscreen.io.limits import MAX_MEMBERS, MAX_UNPACKED_BYTES, check_size
from depscreen.io.sources import Source

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP = b"\x1f\x8b"
_TAR_MARK_AT = 257
_ENCRYPTED = 0x1
_BAD_ZIP_HEADER = (NotImplementedError, ValueError)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def recognises(file: File) -> bool:
    if file.head.startswith(_ZIP):
        return not office.holds(file.head) and file.suffix not in (".pages", ".numbers")
    return file.head.startswith(_GZIP) or file.head.startswith(b"ustar", _TAR_MARK_AT)


def members(file: File) -> Iterator[tuple[Source, float]]:
    """Each regular file in the archive, with the share of the archive that lies before it.

    A member can be opened only until the next is asked for. A zip's other members are never
    touched; a compressed tar has to be inflated from end to end.
    """
    return _zip_members(file) if file.head.startswith(_ZIP) else _tar_members(file)


def _zip_members(file: File) -> Iterator[tuple[Source, float]]:
    with decoding(file.name, *_BAD_ZIP_HEADER):
        archive = zipfile.ZipFile(file.stream)
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        check_zip(file, entries)
        for index, entry in enumerate(entries):
            name = _member_name(file, entry.filename)
            opener = partial(_open_zipped, archive, entry, name)
            yield Source(name, entry.file_size, opener), index / len(entries)


def check_zip(file: File, entries: list[zipfile.ZipInfo]) -> None:
    """Refuse a zip that is too large, locked, or compressed in an unknown way."""
    _check_extent(file, len(entries), sum(entry.file_size for entry in entries))
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise InputError(f"{file.name} needs a password; unpack it and supply its files.")
    if any(entry.compress_type not in _METHODS for entry in entries):
        raise InputError(
            f"{file.name} is compressed in a way that is not read, as Windows does for a very "
            "large zip; unpack it and supply its files."
        )


def _open_zipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> IO[bytes]:
    with decoding(name, *_BAD_ZIP_HEADER):
        return archive.open(entry)


def _tar_members(file: File) -> Iterator[tuple[Source, float]]:
    stream = igzip.open(file.stream) if file.head.startswith(_GZIP) else file.stream
    with stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        for count, entry in enumerate(archive, start=1):
            _check_extent(file, count, entry.offset_data + entry.size)
            if entry.isfile():
                opener = partial(_open_entry, archive, entry)
                source = Source(_member_name(file, entry.name), entry.size, opener)
                yield source, file.stream.tell() / file.size
        stream.read(tarfile.RECORDSIZE * 8)  # Reaching the end makes gzip verify its checksum.


def _open_entry(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    return cast(IO[bytes], archive.extractfile(entry))


def _member_name(file: File, name: str) -> str:
    steps = [step for step in name.replace("\\", "/").split("/") if step not in ("", ".", "..")]
    return "/".join([file.name, *steps])


def _check_extent(file: File, count: int, unpacked_bytes: int) -> None:
    check_size(file.name, unpacked_bytes, MAX_UNPACKED_BYTES)
    if count > MAX_MEMBERS:
        raise InputError(
            f"{file.name} holds more than {MAX_MEMBERS:,} files; supply those of one session."
        )
