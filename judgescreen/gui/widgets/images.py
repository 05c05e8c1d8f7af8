"""Reading pictures: within limits, with a reason when one cannot be read, and only once for each file."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QImageReader

from judgescreen.errors import Refusal

MAX_BYTES = 20 * 2**20
MAX_SIDE = 8000
CACHED_BYTES = 256 * 2**20
"""Room for the largest picture that is allowed, or for hundreds of portraits."""
_FORMATS = ("png", "jpeg", "webp", "gif", "bmp")
_cache: dict[tuple[Path, int, int], QImage] = {}
"""By the file's path, size and time of change, so that no other picture of its name is taken for it. Newest last."""


def _reader(source: Path) -> QImageReader:
    reader = QImageReader(str(source))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    return reader


def checked_format(source: Path) -> str:
    """The picture's format, read from its header alone, or a `Refusal`."""
    if source.stat().st_size > MAX_BYTES:
        raise Refusal(f"{source.name} is too large: a picture may be {MAX_BYTES // 2**20} MB at most.")
    reader = _reader(source)
    kind = bytes(reader.format().data()).decode() if source.is_file() else ""
    if kind not in _FORMATS or (size := reader.size()).isEmpty():
        raise Refusal(f"{source.name} is not a PNG, JPEG, WebP, GIF or BMP picture.")
    if max(size.width(), size.height()) > MAX_SIDE:
        raise Refusal(
            f"{source.name} is {size.width():,} × {size.height():,} pixels. A side may be {MAX_SIDE:,} at most."
        )
    return kind


def read_image(source: Path) -> QImage:
    """On any thread."""
    try:
        checked_format(source)
        image = _reader(source).read()
    except FileNotFoundError:
        raise Refusal(f"{source.name} is missing from {source.parent}.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {source.name}: {error}.") from None
    if image.isNull():
        raise Refusal(f"{source.name} is cut short or damaged.")
    return image


def load_image(source: Path) -> QImage:
    """Like `read_image`, for a picture that will be wanted again."""
    try:
        status = source.stat()
    except (OSError, ValueError):
        return read_image(source)
    key = (source, status.st_size, status.st_mtime_ns)
    image = _cache[key] = _cache.pop(key) if key in _cache else read_image(source)
    while len(_cache) > 1 and sum(one.sizeInBytes() for one in _cache.values()) > CACHED_BYTES:
        del _cache[next(iter(_cache))]
    return image


def squared(image: QImage, side: int) -> QImage:
    """The middle of a wide picture, or the upper part of a tall one, where a head usually is."""
    least = min(image.width(), image.height())
    square = image.copy((image.width() - least) // 2, (image.height() - least) // 6, least, least)
    return square.scaledToWidth(min(side, least), Qt.TransformationMode.SmoothTransformation)


def load_portrait(source: Path, side: int) -> QImage:
    """It is null if the file cannot be read. A JPEG decodes far quicker at a smaller size."""
    try:
        checked_format(source)
    except (Refusal, OSError, ValueError):
        return QImage()
    reader = _reader(source)
    reader.setScaledSize(
        reader.size()
        .scaled(side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        .boundedTo(reader.size())
    )
    image = reader.read()
    return image if image.isNull() else squared(image, side)
