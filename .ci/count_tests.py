"""Prints "N passed, N failed" for a meson test log, counting each TAP test on its own."""

import json
import re
import sys


def count(record: dict[str, str]) -> tuple[int, int]:
    """Returns how many tests passed and failed in one program. A skipped test has failed."""
    lines = re.findall(r"^(?:not )?ok\b.*", record.get("stdout", ""), re.MULTILINE)
    passed = sum(line.startswith("ok") and "# SKIP" not in line for line in lines)
    failed = len(lines) - passed
    if record["result"] != "OK":
        return passed, max(failed, 1)
    return (passed, failed) if lines else (1, 0)


def main() -> int:
    with open(sys.argv[1], encoding="utf-8") as log:
        counts = [count(json.loads(line)) for line in log]
    passed = sum(passed for passed, _ in counts)
    failed = sum(failed for _, failed in counts)
    print(f"{passed} passed, {failed} failed")
    return 0 if passed > 0 and failed == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
