"""A file's path as the URI that SQLite opens."""

from pathlib import PurePath


def sqlite_uri(path: PurePath, options: str) -> str:
    """SQLite refuses a host after `file://`, so a Windows share's server goes into the path."""
    address = path.as_uri().removeprefix("file://")
    return f"file://{address if address.startswith('/') else '//' + address}?{options}"
