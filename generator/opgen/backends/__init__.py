"""From the model and its plans to files. No back end imports another."""

from pathlib import Path


def templates_directory() -> Path:
    """In a wheel, the templates lie beside this file; in a checkout, at the top."""
    here = Path(__file__).resolve().parent
    return (
        here / "templates"
        if (here / "templates").is_dir()
        else here.parents[2] / "templates"
    )
