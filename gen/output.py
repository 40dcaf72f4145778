"""Writes generated files."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def write_if_changed(path: Path, lines: list[str]) -> None:
    """Leaves an unchanged file alone, so that nothing is rebuilt for it."""
    text = "// Generated from gen/; do not edit.\n" + "\n".join(lines) + "\n"
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
