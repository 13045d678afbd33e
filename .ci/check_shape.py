"""Holds the library to its shape, given the compile_commands.json of a finished build.

A folder uses only the folders before it, no kind of member uses another, and no files call each
other, directly or through others. Calls are read from the symbols of the object files. Inline
functions and macros leave no symbols, so the folders are held to their order in #include lines too.

Each folder may include only its own share of the engine's private headers. None of those defines a
seat or a schedule, so the compiler lets no other folder write one.
"""

import graphlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["base", "tick", "schedule", "members", "timeline", "loop", "systems", "gtk"]
ENGINE_HEADERS = {
    "members": ["member"],
    "timeline": ["member", "driver", "schedule"],
    "loop": ["driver"],
    "gtk": ["member"],
}
INCLUDE = re.compile(r'^#include ["<]([\w./-]*pierre-[\w.-]+)[">]', re.MULTILINE)

# For each source file, the files that it calls, and one symbol to show for each.
Calls = dict[Path, dict[Path, str]]


def find_objects(commands: Path) -> dict[Path, Path]:
    """Returns the object file of each source file of the library."""
    objects = {}
    for entry in json.loads(commands.read_text(encoding="utf-8")):
        source = Path(entry["directory"], entry["file"]).resolve()
        if entry["output"].startswith("pierre-ecs/"):
            objects[source] = Path(entry["directory"], entry["output"])
    return objects


def read_symbols(path: Path, which: str) -> list[str]:
    command = ["nm", "--extern-only", "--format=just-symbols", which, str(path)]
    return subprocess.check_output(command, text=True).split()


def find_calls(objects: dict[Path, Path]) -> Calls:
    homes = {
        symbol: source
        for source, path in objects.items()
        for symbol in read_symbols(path, "--defined-only")
    }
    return {
        source: {
            homes[symbol]: symbol
            for symbol in read_symbols(path, "--undefined-only")
            if symbol in homes
        }
        for source, path in objects.items()
    }


def short(path: Path) -> str:
    """Returns the path from the top of the library."""
    return path.as_posix().rpartition("pierre-ecs/")[2]


def find_header(name: str, user: Path) -> Path:
    """Looks where the compiler does: beside the user, and from the top of the library."""
    beside = (user.parent / name).resolve()
    return beside if beside.exists() or "/" not in name else Path(short(Path(name)))


def explain_ban(user: Path, used: Path) -> str | None:
    """Says why one file may not use the other, if it may not."""
    own, other = (Path(short(path)).parent for path in (user, used))
    if own == other or not other.parts:
        return None
    if LAYERS.index(other.parts[0]) > LAYERS.index(own.parts[0]):
        return "which is in a later folder"
    if own.parts[0] == other.parts[0]:
        return "which is another kind of member"
    allowed = [f"pierre-{name}-private.h" for name in ENGINE_HEADERS.get(own.parts[0], [])]
    if other.name == "schedule" and used.name.endswith("-private.h") and used.name not in allowed:
        return "which is not its share of the engine"
    return None


def check_layers(calls: Calls) -> Iterator[str]:
    for caller, callees in calls.items():
        for callee, symbol in callees.items():
            if ban := explain_ban(caller, callee):
                yield f"{short(caller)} uses {symbol} from {short(callee)}, {ban}"

    for directory in sorted({source.parent for source in calls}):
        for path in sorted(directory.glob("*.[ch]")):
            for name in INCLUDE.findall(path.read_text(encoding="utf-8")):
                header = find_header(name, path)
                if ban := explain_ban(path, header):
                    yield f"{short(path)} includes {short(header)}, {ban}"


def check_cycles(calls: Calls) -> Iterator[str]:
    graph = {caller: set(callees) for caller, callees in calls.items()}
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            cycle: list[Path] = error.args[1]

        steps = list(zip(cycle[1:], cycle))
        yield "These files call each other: " + "; ".join(
            f"{short(caller)} uses {calls[caller][callee]}" for caller, callee in steps
        )
        for caller, callee in steps:
            graph[caller].remove(callee)


def main() -> int:
    calls = find_calls(find_objects(Path(sys.argv[1])))
    faults = [*check_layers(calls), *check_cycles(calls)]
    if not any(calls.values()):
        faults.append("No calls between files were found, so nothing was checked.")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
