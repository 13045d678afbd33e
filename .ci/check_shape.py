"""Holds the library to its shape, given the compile_commands.json of a finished build.

A folder uses only the folders before it, and no files call each other, directly or through others.
Calls are read from the symbols of the object files. Inline functions and macros leave no symbols,
so the folders are held to their order in #include lines too.
"""

import graphlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["base", "tick", "schedule", "timeline", "loop", "systems", "gtk"]
INCLUDE = re.compile(r'^#include ["<](?:pierre-ecs/|\.\./)?(\w+)/(pierre-[\w.-]+)', re.MULTILINE)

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
    return f"{path.parent.name}/{path.name}"


def comes_later(folder: str, user: Path) -> bool:
    return LAYERS.index(folder) > LAYERS.index(user.parent.name)


def check_layers(calls: Calls) -> Iterator[str]:
    for caller, callees in calls.items():
        for callee, symbol in callees.items():
            if comes_later(callee.parent.name, caller):
                yield f"{short(caller)} uses {symbol} from a later folder, in {short(callee)}"

    for directory in sorted({source.parent for source in calls}):
        for path in sorted(directory.glob("*.[ch]")):
            for folder, header in INCLUDE.findall(path.read_text(encoding="utf-8")):
                if comes_later(folder, path):
                    yield f"{short(path)} includes {folder}/{header} from a later folder"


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
