"""What the benchmark programs share."""
from __future__ import annotations

import argparse
from pathlib import Path

HERE = Path(__file__).resolve().parent


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """`mpa` is an absolute path, since the programs run in other folders."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mpa", type=lambda path: Path(path).resolve(), default=HERE.parent / "build/mpa")
    return parser
