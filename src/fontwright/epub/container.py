"""The ZIP file that holds a book: its limits, its entries, and whether they are locked."""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from urllib.parse import unquote, urlsplit

from fontwright.epub.markup import Element, parse
from fontwright.errors import FontwrightError

MB = 1_000_000
MAX_BYTES = 200 * MB
MAX_UNPACKED_BYTES = 400 * MB
MAX_ENTRIES = 10_000
MAX_DOCUMENT_BYTES = 10 * MB  # of one file of markup or styles

CONTAINER, ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
# These only keep a font from being copied out of the book. Every reading system undoes them, with no key.
OBFUSCATIONS = {"http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"}
DIRECTORY_RECORD = b"PK\x01\x02"
PASSWORD_FLAG = 1
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Container:
    """`name` is the book's file name, for messages."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        check_size(len(data), name)
        # Counted before the directory is read, which takes long if it has millions.
        if data.count(DIRECTORY_RECORD) > MAX_ENTRIES:
            raise FontwrightError(f"{name} holds more than {MAX_ENTRIES:,} files, which is the limit for a book.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
        except DAMAGE as error:
            raise FontwrightError(f"{name} {_what_it_is(data)}") from error
        self.entries = {entry.filename: entry for entry in self._zip.infolist() if entry.filename[-1:] not in "/"}
        self._by_loose_name = {_loose(path): path for path in self.entries}
        self._check_entries()
        self._check_unlocked()

    def find(self, path: str) -> str | None:
        """The entry's own name. A book made on Windows or a Mac may spell it in another case or composition."""
        return path if path in self.entries else self._by_loose_name.get(_loose(path))

    def resolve(self, base: str, reference: str) -> str | None:
        """The entry that a URL in the entry `base` leads to, if it is in the book."""
        try:
            url = urlsplit(reference.strip())
        except ValueError:
            return None
        if url.scheme or url.netloc:
            return None
        path = posixpath.join(posixpath.dirname(base), unquote(url.path)) if url.path else base
        return self.find(posixpath.normpath(path).lstrip("/"))

    def read(self, path: str) -> bytes:
        entry = self._entry(path)
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)  # without a size, far more than is declared may be unpacked
        except DAMAGE as error:
            raise FontwrightError(f"{self.name} is damaged: {path!r} cannot be unpacked.") from error

    def read_document(self, path: str) -> bytes:
        """Markup or styles, which take far more memory when parsed than a picture of their size."""
        if self._entry(path).file_size > MAX_DOCUMENT_BYTES:
            limit = f"{MAX_DOCUMENT_BYTES // MB} MB, which is the limit for one file of text"
            raise FontwrightError(f"{path!r} in {self.name} is larger than {limit}.")
        return self.read(path)

    def xml(self, path: str) -> Element:
        return parse(self.read_document(path), f"{path!r} in {self.name}")

    def locked(self) -> FontwrightError:
        return FontwrightError(
            f"{self.name} is protected by DRM, so only its seller's apps can open it. Use a book that has no DRM."
        )

    def _entry(self, path: str) -> zipfile.ZipInfo:
        if not (found := self.find(path)):
            raise FontwrightError(f"{self.name} is damaged: it lacks {path!r}.")
        return self.entries[found]

    def _check_entries(self) -> None:
        entries = self.entries.values()
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // MB} MB, which is the limit for a book"
            raise FontwrightError(f"{self.name} unpacks to more than {limit}.")
        if any(entry.flag_bits & PASSWORD_FLAG for entry in entries):
            raise FontwrightError(f"{self.name} is locked with a password.")
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise FontwrightError(f"{self.name} is compressed in a way that EPUB does not allow. Zip it with Deflate.")
        if not self.find(CONTAINER):
            if any(path.lower().endswith(("/" + CONTAINER.lower(), ".epub")) for path in self.entries):
                raise FontwrightError(f"{self.name} is a ZIP file with a book inside. Use the EPUB file itself.")
            raise FontwrightError(f"{self.name} is not an EPUB: it lacks {CONTAINER}.")

    def _check_unlocked(self) -> None:
        if self.find(ENCRYPTION) and self.read_document(ENCRYPTION).strip():
            for data in self.xml(ENCRYPTION).iterfind(".//{*}EncryptedData"):
                method = data.find("{*}EncryptionMethod")
                if method is None or method.get("Algorithm") not in OBFUSCATIONS:
                    raise self.locked()


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise FontwrightError(f"{name} is larger than {MAX_BYTES // MB} MB, which is the limit for a book.")


def _loose(path: str) -> str:
    return unicodedata.normalize("NFC", path).replace("\\", "/").casefold()


def _what_it_is(data: bytes) -> str:
    head = data[:1024]
    if b"fulfillmentToken" in head:
        return "is Adobe's ticket for a book with DRM, not a book. Use an EPUB that has no DRM."
    if b"BOOKMOBI" in head or b"DRMION" in head:
        return "is a Kindle book, not an EPUB."
    if head.startswith(b"%PDF"):
        return "is a PDF, not an EPUB."
    return "is damaged, or was not downloaded whole." if head.startswith(b"PK") else "is not an EPUB."
