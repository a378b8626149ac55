"""A path, a pipe or standard input as plain bytes on disk, and the reader that suits them."""

import gzip
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from rankpack.inputs import delimited, documents, frames, trec
from rankpack.inputs.reading import LONGEST_ROW, MB, Reading, Request, importing
from rankpack.inputs.text import Text, chunks

OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or a locked Excel workbook",
    b"BZh91AY": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"\x04\x22\x4d\x18": "compressed with lz4",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"\x1f\x9d": "compressed with compress",
    b"\x93NUMPY": "a numpy array",
    b"\x89HDF": "an HDF5 file",
    b"SQLite format": "an SQLite database",
    **{bytes([0x80, protocol]): "a Python pickle" for protocol in range(2, 6)},
    b"ARROW1": "an Arrow file",
    b"version https://git-lfs": "a Git LFS pointer, not the data",
}
MOST_PACKED = 200
PARQUET = b"PAR1\x15"
FORMATS = "Give CSV, TSV, TREC, JSON, JSON Lines, Parquet or xlsx, plain or gzipped."


def keep(request: Request, given: str | Path) -> Path:
    """A file that can be read more than once: a pipe is copied to one."""
    path = Path(given)
    copy = request.folder.with_suffix(".piped")
    if given == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise request.refusal("nothing is piped in", "Pipe a file in, or give its path.")
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file, MB)
    elif path.is_file():
        return path
    elif path.is_dir():
        if any(path.glob("corpus.jsonl*")):
            raise request.refusal("it is a folder in the format beir", importing("beir"))
        raise request.refusal("it is a folder", "Give the files in it.")
    else:
        try:
            pipe = path.open("rb")
        except FileNotFoundError, NotADirectoryError, ValueError:
            raise request.refusal("there is no such file", "Check the path.") from None
        with pipe, copy.open("wb") as file:
            file.writelines(chunks(request, pipe))
    return copy


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)


def unpack(request: Request, path: Path) -> Path:
    """The plain bytes, under a name that DuckDB can take."""
    plain = request.folder / "plain"
    if start_of(path).startswith(b"\x1f\x8b"):
        try:
            with path.open("rb") as packed, plain.open("wb") as file:
                for chunk in chunks(request, gzip.GzipFile(fileobj=packed)):
                    file.write(chunk)
                    if file.tell() > max(2 * LONGEST_ROW, MOST_PACKED * packed.tell()):
                        cause = f"it unpacks to over {MOST_PACKED} times its size, as no table does"
                        raise request.refusal(cause, "Look for endless blank or repeated lines.")
        except EOFError, zlib.error, gzip.BadGzipFile:
            cause = "the gzip data is cut short or damaged"
            raise request.refusal(cause, "Copy or make the file again.") from None
        return plain
    name = str(path.absolute())
    if not name.isprintable() or "\\" in name.replace(os.sep, ""):
        return Path(shutil.copyfile(path, plain))
    return path


def refuse_other_formats(request: Request, start: bytes) -> None:
    for magic, format in OTHER_FORMATS.items():
        if start.startswith(magic):
            raise request.refusal(f"it is {format}", FORMATS)
    if start[257:263] in (b"ustar\0", b"ustar ") and 0 in start:
        raise request.refusal("it is a tar archive", "Unpack it, and give the files in it.")


def read(request: Request, path: Path) -> Iterator[Reading]:
    """The content tells the format, so that a pipe or an odd extension is no obstacle."""
    extension = Path(request.name.lower().removesuffix(".gz")).suffix
    path = unpack(request, path)
    start = start_of(path)
    refuse_other_formats(request, start)
    if start.startswith(PARQUET):
        yield frames.read_parquet(request, path)
    elif start.startswith(b"PK\x03\x04"):
        from rankpack.inputs import workbooks

        yield workbooks.read(request, path)
    else:
        text = Text(request, path)
        if extension in (".json", ".jsonl") or (text.is_json and extension not in (".csv", ".tsv")):
            yield from documents.read(request, text)
        elif header := delimited.find_header(request, text):
            yield from delimited.read(request, text, header)
        else:
            yield from trec.read(request, text)
