"""Rewrite every case's neutral form and expected outputs. Read the diff before committing it."""

import json

from . import FOLDER, PATHS, load, private, rerun

WIDTH = 120


def layout(value, indent=0, label=""):
    """JSON in which whatever fits on one line stands on one line."""
    margin = " " * indent
    line = margin + label + json.dumps(value, ensure_ascii=False)
    if len(line) < WIDTH or not value or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        brackets, members = "{}", [layout(item, indent + 2, f"{json.dumps(key)}: ") for key, item in value.items()]
    else:
        brackets, members = "[]", [layout(item, indent + 2) for item in value]
    return "\n".join([margin + label + brackets[0], ",\n".join(members), margin + brackets[1]])


def main():
    for path in PATHS:
        written = (layout(private.set_apart(rerun(load(path)))) + "\n").encode()
        if written != path.read_bytes():
            path.write_bytes(written)
            print(f"rewrote {path.relative_to(FOLDER)}")


if __name__ == "__main__":
    main()
