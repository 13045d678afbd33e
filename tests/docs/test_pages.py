"""Holds the tables and the links of the README and the guides against the code."""

import inspect
import re
import sys
import unittest

import gi
import tap
from pages import GUIDES, PAGES, ROOT, list_anchors, read_table

gi.require_versions({"Pierre": "1.0", "PierreGtk": "1.0"})
from gi.repository import GLib, GObject, Pierre, PierreGtk  # noqa: E402

NUMBERS = {
    1000 / 60: "1000 / 60", GLib.MAXUINT: "2³² − 1",
    1e12: "10¹²", -1e12: "-10¹²", 1e100: "10¹⁰⁰", -1e100: "-10¹⁰⁰",
}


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


def list_names(enumeration):
    return {value: f"`{name}`" for name, value in vars(enumeration).items() if name.isupper()}


def show_value(value):
    if isinstance(value, (GObject.GEnum, GObject.GFlags)):
        return list_names(type(value))[value]
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, (int, float)):
        return NUMBERS.get(value) or f"{value:,.9g}"
    if isinstance(value, GObject.Object):
        return "its own"
    return f"`{value}`" if value else "none"


def show_range(spec):
    if spec.value_type.is_a(GObject.TYPE_ENUM) and spec.name != "easing":
        return ", ".join(list_names(spec.value_type.pytype).values())
    if not hasattr(spec, "minimum"):
        name = re.sub("^Pierre", "", spec.value_type.name)
        return {"gboolean": "", "gchararray": "a string", "GStrv": "strings"}.get(name, f"`{name}`")
    if spec.maximum == sys.float_info.max:
        return "any" if spec.minimum < 0 else f"{show_value(spec.minimum)} or more"
    below = "below " if 0 < 1 - spec.maximum < 1e-9 else ""
    return f"{show_value(spec.minimum)} to {below}{show_value(spec.maximum)}"


def show_default(kind, spec):
    """New objects are asked, since a type can start otherwise than its properties declare."""
    if kind.__gtype__.is_abstract():
        kind = next(list_types(kind))
    first, second = (show_value(kind().get_property(spec.name)) for _ in range(2))
    return first if first == second else "random"


def list_property_rows(kind):
    """A type has a row for what it adds, and for what it inherits with another default."""
    parent = kind.__gtype__.parent.pytype
    inherited = {spec.name: spec for spec in GObject.list_properties(parent)}
    read_only = []
    for spec in kind.list_properties():
        if not spec.flags & GObject.ParamFlags.WRITABLE:
            read_only += [f"`{spec.name}`"] * (spec.name not in inherited)
        elif spec.name not in inherited or (
            show_default(kind, spec) != show_default(parent, inherited[spec.name])
        ):
            mark = " ¹" if spec.flags & GObject.ParamFlags.CONSTRUCT_ONLY else ""
            yield f"`{spec.name}`{mark}", show_default(kind, spec), show_range(spec)
    if read_only:
        yield ", ".join(read_only), "read-only", ""


def list_types(parent):
    """Yields the types of both GIRs, each after its parent."""
    for namespace in Pierre, PierreGtk:
        for name in dir(namespace):
            kind = getattr(namespace, name)
            if inspect.isclass(kind) and kind.__bases__ == (parent,):
                yield kind
                yield from list_types(kind)


def make_property_table():
    for kind in list_types(GObject.Object):
        title = f"**{kind.__name__}**"
        if kind.__bases__[0].__module__.startswith("gi.repository.Pierre"):
            title += f" ({kind.__bases__[0].__name__})"
        for row in list_property_rows(kind):
            yield f"| {' | '.join([title, *row])} |".replace("|  ", "| ")
            title = ""


class Pages(unittest.TestCase):
    maxDiff = None

    def test_the_table_of_properties_is_that_of_the_libraries(self):
        rows = [re.sub(r";.* \|$", " |", row) for row in read_table("docs/properties.md")]
        self.assertEqual(rows, list(make_property_table()))

    def test_every_easing_is_named(self):
        page = (ROOT / "docs/properties.md").read_text()
        easings = list_names(Pierre.Easing).values()
        names = {re.sub("^`(IN_)?(OUT_)?", "`", name) for name in easings}
        self.assertIn("`BOUNCE`", names)
        self.assertEqual([name for name in names if name not in page], [])

    def test_the_table_of_stalls_has_every_source(self):
        table = "".join(read_table("docs/stalls.md"))
        for kind in list_types(Pierre.TickSource):
            self.assertIn(f"`{kind.__name__}`", table)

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
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?(.*?)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{path} in {page.name}")
                if anchor:
                    self.assertIn(anchor, list_anchors(target), f"in {page.name}")
        for guide in GUIDES:
            self.assertIn(guide.name, (ROOT / "README.md").read_text())
            self.assertIn(guide.name, (ROOT / "docs/meson.build").read_text())


tap.main()
