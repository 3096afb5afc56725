"""Finds and reads the source files that the records name."""
import functools
import pathlib


class Sources:
    def __init__(self, root: pathlib.Path | None) -> None:
        """ROOT is where the sources are now, if they have moved since the build."""
        self.root = root
        self.raw_lines = functools.lru_cache(maxsize=64)(self.read)

    def read(self, path: str) -> list[bytes] | None:
        parts = pathlib.PurePath(path.lstrip("/")).parts
        moved = [self.root.joinpath(*parts[start:]) for start in range(len(parts)) if self.root]
        for candidate in (*moved, pathlib.Path(path)):
            try:
                if candidate.is_file():
                    return candidate.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
            except (OSError, ValueError):
                continue
        return None

    def lines(self, path: str) -> list[str] | None:
        """Numbered as GCC does, which form feeds do not affect.  None if the file is missing."""
        raw = self.raw_lines(path)
        return None if raw is None else b"\n".join(raw).decode(errors="replace").split("\n")

    def character_column(self, path: str, line: int, column: int) -> int:
        """GCC counts columns in bytes."""
        raw = self.raw_lines(path)
        if raw is None or line > len(raw) or column > len(raw[line - 1]):
            return column
        return len(raw[line - 1][:column - 1].decode(errors="replace")) + 1
