"""Prints the introspected API of the GIR files given, one self-contained fact to a line.

An addition to the API only adds lines, so a line that goes missing is a break. The GIR has no
ranges or defaults, so properties come from the libraries, whose typelibs must be on the path.
"""

import importlib
import sys
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import gi
from gi.repository import GObject

CORE = "{http://www.gtk.org/introspection/core/1.0}"
C = "{http://www.gtk.org/introspection/c/1.0}"
GLIB = "{http://www.gtk.org/introspection/glib/1.0}"

CALLABLES = ("constructor", "function", "method", "virtual-method", "signal")
PROPERTY_FLAGS = ("READABLE", "WRITABLE", "CONSTRUCT", "CONSTRUCT_ONLY", "EXPLICIT_NOTIFY")
SWITCHES = (
    "abstract", "final", "throws", "nullable", "optional", "caller-allocates",
    "detailed", "action", "no-recurse", "no-hooks",
)
VERSION_CONSTANTS = ("MAJOR_VERSION", "MINOR_VERSION", "MICRO_VERSION", "VERSION_S")


def kind_of(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def notes(node: Element, *first: str | None) -> str:
    """Returns the annotations that a binding acts on, in brackets."""
    words = [word for word in first if word]
    words += [name for name in SWITCHES if node.get(name) == "1"]
    words += [f"{name} {node.get(name)}" for name in ("direction", "scope", "when")
              if node.get(name)]
    if node.get("transfer-ownership", "none") != "none":
        words.append(f"transfer {node.get('transfer-ownership')}")
    if node.get("introspectable") == "0":
        words.append("not introspectable")
    return f" [{', '.join(words)}]" if words else ""


def type_of(node: Element) -> str:
    for child in node:
        if kind_of(child) == "array":
            return f"{type_of(child)}[{child.get('length', '')}]"
        if kind_of(child) == "type":
            return child.attrib["name"] + (f"<{type_of(child)}>" if len(child) else "")
    raise ValueError(f"{node.get('name')} has no type")


def signature(node: Element) -> str:
    parameters = ", ".join(
        f"{parameter.get('name')}: {type_of(parameter)}{notes(parameter)}"
        for parameter in node.iterfind(f"{CORE}parameters/*")
    )
    (result,) = node.iterfind(f"{CORE}return-value")
    invoker = node.get("invoker") and f"invoker {node.get('invoker')}"
    return (
        f"({parameters}){notes(node, node.get(f'{C}identifier'), invoker)}"
        f" -> {type_of(result)}{notes(result)}"
    )


def describe_property(node: Element, owner: Any) -> str:
    spec = owner.find_property(node.get("name"))
    flags = [
        flag.lower().replace("_", "-")
        for flag in PROPERTY_FLAGS
        if spec.flags & getattr(GObject.ParamFlags, flag)
    ]
    text = f"{type_of(node)}{notes(node, *flags)}"
    if hasattr(spec, "minimum"):
        text += f" from {spec.minimum!r} to {spec.maximum!r}"
    default = getattr(spec, "default_value", None)
    if spec.value_type.is_a(GObject.TYPE_FLAGS):
        default = int(spec.default_value)
    return f"{text} default {getattr(default, 'value_nick', None) or repr(default)}"


def list_layout(name: str, node: Element) -> Iterator[str]:
    """Lists a public struct. A new vfunc that takes a slot of the padding only adds a line."""
    slot = 0
    for field in node.iterfind(f"{CORE}field"):
        if field.get("private") != "1":
            yield f"{name} slot {slot} {field.get('name')}"
        array = field.find(f"{CORE}array")
        slot += 1 if array is None else int(array.get("fixed-size", 1))
    if slot > 0:
        yield f"{name} slots {slot}"


def version_of(node: Element, parent: Element) -> str | None:
    """The values of an enumeration, and a class's struct, are as new as their type."""
    if kind_of(node) == "member":
        return node.get("version", parent.get("version"))
    if class_name := node.get(f"{GLIB}is-gtype-struct-for"):
        return next(other for other in parent if other.get("name") == class_name).get("version")
    return node.get("version")


def list_node(scope: str, node: Element, parent: Element, owner: Any) -> Iterator[str]:
    kind = kind_of(node)
    name = f"{scope}.{node.get('name')}"

    if version := version_of(node, parent):
        yield f"{name} {kind} since {version}"

    if kind in CALLABLES:
        yield f"{name} {kind} {signature(node)}"
    elif kind == "property":
        yield f"{name} property {describe_property(node, owner)}"
    elif kind == "member":
        yield f"{name} member = {node.get('value')}{notes(node, node.get(f'{C}identifier'))}"
    elif kind == "constant":
        value = "" if node.get("name") in VERSION_CONSTANTS else f" = {node.get('value')}"
        yield f"{name} constant {type_of(node)}{value}"
    elif kind in ("function-macro", "implements"):
        yield f"{name} {kind}"
    elif kind in ("class", "interface", "record", "enumeration", "bitfield"):
        extends = node.get("parent") and f"extends {node.get('parent')}"
        facts = node.get(f"{C}type"), extends, node.get(f"{GLIB}error-domain")
        yield f"{name} {kind}{notes(node, *facts)}"
        yield from list_layout(name, node)
        for child in node:
            yield from list_node(name, child, node, getattr(owner, node.attrib["name"], None))
    elif kind != "field" and not kind.startswith(("doc", "source-position", "attribute")):
        raise ValueError(f"{name} is a {kind}, which this script cannot list")


def list_gir(path: str) -> Iterator[str]:
    (namespace,) = ElementTree.parse(path).iterfind(f"{CORE}namespace")
    name, version = namespace.attrib["name"], namespace.attrib["version"]
    gi.require_version(name, version)
    module = importlib.import_module(f"gi.repository.{name}")

    yield f"{name} namespace {version} in {namespace.get('shared-library')}"
    for node in namespace:
        yield from list_node(name, node, namespace, module)


if __name__ == "__main__":
    print("\n".join(sorted(line for path in sys.argv[1:] for line in list_gir(path))))
