"""One quick pass over a text file: is it UTF-8, within the limits, and which marks does it hold?"""

import codecs
import io
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from rankpack.inputs.reading import LARGEST_DOCUMENT, LONGEST_ROW, MB, Request

CHUNK = 1 << 18
HEAD = 1 << 14
# Each of these keeps a file from some quick way of reading it.
MARKS = ' \t\r"#+_'
UTF_8 = "Save it as UTF-8 (in Excel, as CSV UTF-8)."


def opens_json(start: bytes) -> bool:
    return start.removeprefix(codecs.BOM_UTF8).lstrip().startswith((b"{", b"["))


def chunks(request: Request, file: io.BufferedIOBase) -> Iterator[bytes]:
    """A stream's bytes, ending at once where a line passes its limit."""
    limit, unbroken = 0, 0
    while chunk := file.read(CHUNK):
        limit = limit or (LARGEST_DOCUMENT if opens_json(chunk) else LONGEST_ROW)
        end = chunk.rfind(b"\n")
        end = end if end >= 0 else chunk.rfind(b"\r")
        unbroken = len(chunk) - end - 1 + (unbroken if end < 0 else 0)
        if unbroken > limit:
            cause = f"a line is longer than the limit of {limit // MB} MB"
            raise request.refusal(cause, "Put each row on a line of its own.")
        yield chunk


class Text:
    def __init__(self, request: Request, path: Path) -> None:
        self.path = path
        self.size = path.stat().st_size
        self.marks: set[str] = set()
        self.is_ascii = True
        self.is_ended = False
        """Whether the last line has its end, and so was not cut short."""
        with path.open("rb") as file:
            self.is_json = opens_json(file.read(CHUNK))
            file.seek(0)
            self._survey(request, file)
        if self.size < HEAD and not any(map(str.strip, self.head)):
            raise request.refusal("it is empty", "Fill it, or leave it out.")

    @cached_property
    def head(self) -> list[str]:
        """The first lines, from which the layout is told."""
        with self.open() as lines:
            return [line.rstrip("\r\n") for line in lines.readlines(HEAD)]

    def open(self) -> io.TextIOWrapper:
        """For lines that keep their ends, whichever those are."""
        return self.path.open(encoding="utf-8-sig", errors="replace", newline="")

    def _survey(self, request: Request, file: io.BufferedIOBase) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            for chunk in chunks(request, file):
                self.marks.update([m for m in MARKS if m not in self.marks and ord(m) in chunk])
                self.is_ascii = self.is_ascii and chunk.isascii()
                self.is_ended = chunk.endswith((b"\n", b"\r"))
                if 0 in chunk:
                    raise request.refusal("it is not UTF-8 text: it holds zero bytes", UTF_8)
                if not self.is_ascii:
                    decoder.decode(chunk)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            with self.path.open(encoding="utf-8", errors="surrogateescape") as lines:
                number = next(n for n, line in enumerate(lines, 1) if not is_unicode(line))
            raise request.refusal("it is not UTF-8 text", UTF_8, f"line {number}") from None


def is_unicode(text: str) -> bool:
    return text.isascii() or text.encode(errors="ignore").decode() == text
