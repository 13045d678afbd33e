"""Runs the complete programs of the README and the guides, and holds the docs against the code."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import tap
from gi.repository import GLib

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests/examples"))
from desktop import DesktopTest  # noqa: E402

BUILD = Path(os.environ["G_TEST_BUILDDIR"]).parent
GUIDES = sorted((ROOT / "docs").glob("*.md"))
COMPLETE = re.compile(r"^(import gi$|import .*'gi://|main \(|void main \()", re.MULTILINE)


def read_blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def find_programs(page):
    """Yields the language, the source and the promised output of each complete program."""
    blocks = read_blocks(page)
    for index, (language, source) in enumerate(blocks):
        if COMPLETE.search(source):
            candidates = blocks[index + 1:index + 2] + blocks
            outputs = [text for kind, text in candidates if kind == "text"]
            yield language, source, outputs[0] if outputs else None


def list_documented_keys():
    """Yields a type, as saved state calls it, and a key, for each key in the manual's tables."""
    for section in (ROOT / "docs/saved-state.md").read_text().split("\n## "):
        kind = "-".join(re.findall("[A-Z][a-z]+", section.partition("\n")[0])).lower()
        for cell in re.findall(r"^\| (`[^|]+) \| `[a-z(){}]+`[, ]", section, re.MULTILINE):
            yield from ((kind, key) for key in re.findall("`(.+?)`", cell))


def list_sampled_keys(kinds):
    """The same for the samples, whose names begin with their type, and for their members."""
    for path in (ROOT / "tests/data/state").iterdir():
        state = GLib.Variant.parse(None, path.read_text()).unpack()
        own_kind = max(filter(path.name.startswith, kinds), key=len, default=None)
        for *_, kind, keys in [(own_kind, state), *state.get("members", [])]:
            yield from ((kind, key) for key in keys)


def prepare(language, source, folder):
    """Returns the command that runs the program, built against the uninstalled library."""
    path = Path(folder, "game." + {"python": "py"}.get(language, language))
    path.write_text(source)
    program = path.with_suffix("")
    environment = dict(os.environ, PKG_CONFIG_PATH=str(BUILD / "meson-uninstalled"))

    if language == "c":
        query = ["pkg-config", "--cflags", "--libs", "pierre-ecs-1"]
        # pkg-config escapes each byte of a character such as é, so split first and decode after.
        escaped = subprocess.check_output(query, env=environment, encoding="latin-1")
        flags = [os.fsdecode(flag.encode("latin-1")) for flag in shlex.split(escaped)]
        subprocess.run(["cc", "-Wall", "-Werror", path, "-o", program, *flags], check=True)
    elif language == "vala":
        options = ["-q", "-X", "-w", "--vapidir", BUILD / "pierre-ecs", "--pkg", "pierre-ecs-1"]
        options += ["--pkg", "gio-2.0"]  # The file that says so is only made for installing.
        subprocess.run(["valac", *options, path, "-o", program], env=environment, check=True)

    return {"python": [sys.executable, path], "js": ["gjs", "-m", path]}.get(language, [program])


class Docs(DesktopTest):
    def test_the_programs_of_the_guides(self):
        languages = set()
        for page in GUIDES:
            for language, source, expected in find_programs(page):
                with tempfile.TemporaryDirectory() as folder:
                    output = subprocess.check_output(prepare(language, source, folder), text=True)
                self.assertEqual(output, expected, f"in {page.name}:\n{source}")
                languages.add(language)
        self.assertEqual(languages, {"c", "python", "js", "vala"})

    def test_the_program_of_the_readme(self):
        [(language, source, _)] = find_programs(ROOT / "README.md")
        program = self.start(*prepare(language, source, self.data_home))
        program.wait_for_motion((0.4, 0.3, 0.6, 0.7), pictures=20)
        program.close()

    def test_every_key_of_saved_state_is_documented(self):
        page = (ROOT / "docs/saved-state.md").read_text()
        samples = "".join(path.read_text() for path in (ROOT / "tests/data/state").iterdir())
        keys = set(re.findall(r"'([a-z-]+)':", samples))
        self.assertIn("version", keys)
        self.assertEqual([key for key in keys if f"`{key}`" not in page], [])

    def test_every_key_of_a_type_is_in_a_sample_of_that_type(self):
        """The fuzzer knows a type's keys from the samples alone, except that any can be paused."""
        documented = {(kind, key) for kind, key in list_documented_keys() if key != "paused"}
        self.assertIn(("game-loop", "ending"), documented)
        sampled = set(list_sampled_keys({kind for kind, _ in documented}))
        self.assertEqual(documented - sampled, set())

    def test_links_resolve_and_every_guide_is_listed(self):
        for page in [ROOT / "README.md", *GUIDES]:
            for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{target} in {page.name}")
        for guide in GUIDES:
            self.assertIn(guide.name, (ROOT / "README.md").read_text())
            self.assertIn(guide.name, (ROOT / "docs/meson.build").read_text())


tap.main()
