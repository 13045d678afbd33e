#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Writes Pierre.pyi and PierreGtk.pyi, the types that mypy and editors read, from the GIR files.

They go into the folder of pygobject-stubs, which has the types of GLib and GTK.
"""

from __future__ import annotations

import argparse
import keyword
import os
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

NAMESPACES = ("Pierre", "PierreGtk")

BASIC_TYPES = {
    "none": "None", "gboolean": "bool", "gdouble": "float", "gfloat": "float", "utf8": "str",
    "filename": "str", "gpointer": "Any", "GLib.Quark": "int", "GType": "GObject.GType",
}
INTEGER = re.compile(r"gu?int\d*|gu?long|gs?size")
LISTS = ("GLib.List", "GLib.SList")
ASYNC_CALLBACK = "Gio.AsyncReadyCallback"

# A subclass's new(), connect() and props rightly differ from those of its parent.
PREAMBLE = """\
# Generated from {name}-1.0.gir.
# mypy: disable-error-code="override, assignment"

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, TypeVar, overload

from gi.repository import {imports}
from typing_extensions import Self

_Data = TypeVar("_Data")
"""


def read_namespace(path: Path) -> Element:
    """Parses a GIR file, and drops the XML namespaces from its tags and attributes."""
    root = ElementTree.parse(path).getroot()
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
        attributes = sorted(node.attrib.items(), key=lambda item: "}" not in item[0])
        node.attrib = {key.rpartition("}")[2]: value for key, value in attributes}
    (namespace,) = root.iterfind("namespace")
    return namespace


def children(node: Element, *tags: str) -> list[Element]:
    """Returns the children of those kinds that Python can reach."""
    return [
        child for child in node
        if child.tag in tags and child.get("introspectable") != "0" and not child.get("shadowed-by")
    ]


def python_name(node: Element) -> str:
    name = node.get("shadows", node.attrib["name"]).replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def indent(lines: Iterable[str]) -> Iterator[str]:
    return (textwrap.indent(line, "    ") for line in lines)


def docstring(node: Element) -> list[str]:
    """Returns the first paragraph of the documentation, with its links as plain names."""
    paragraph = node.findtext("doc", "").partition("\n\n")[0]
    text = re.sub(r"\[\w+@([^]]+)\]", r"\1", " ".join(paragraph.split()))
    return ['"""' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'] if text else []


def block(head: str, body: Iterable[str]) -> Iterator[str]:
    yield f"{head}:"
    yield from indent(list(body) or ["..."])


def type_of(node: Element, sequence: str = "list") -> str:
    """Returns the type of a parameter, a result, a property or a constant."""
    inner = next(child for child in node if child.tag in ("type", "array"))
    name = inner.get("name", "")
    if inner.tag == "array" or name in LISTS:
        text = f"{sequence}[{type_of(inner)}]"
    else:
        text = "int" if INTEGER.fullmatch(name) else BASIC_TYPES.get(name, name)
    return f"{text} | None" if node.get("nullable") == "1" else text


def input_type_of(node: Element) -> str:
    """PyGObject wraps whatever it is given for a GValue."""
    return type_of(node, "Sequence").replace("GObject.Value", "object")


def visible_parameters(function: Element) -> list[Element]:
    """Leaves out what PyGObject fills in: the lengths of arrays, and the data of callbacks."""
    parameters = function.findall("parameters/parameter")
    hidden = {array.get("length") for array in function.iter("array")}
    hidden |= {parameter.get(key) for parameter in parameters for key in ("closure", "destroy")}
    return [parameter for index, parameter in enumerate(parameters) if str(index) not in hidden]


def result_of(function: Element) -> str:
    outputs = function.findall("return-value")
    outputs += [node for node in visible_parameters(function) if node.get("direction") == "out"]
    types = [type_of(node) for node in outputs if type_of(node) != "None"] or ["None"]
    return types[0] if len(types) == 1 else f"tuple[{', '.join(types)}]"


def declare(parameters: list[Element]) -> list[str]:
    """PyGObject lets a caller leave out the nullable parameters at the end."""
    declarations: list[str] = []
    optional = True
    for parameter in reversed(parameters):
        optional = optional and parameter.get("nullable") == "1"
        default = " = None" if optional else ""
        declarations.insert(0, f"{python_name(parameter)}: {input_type_of(parameter)}{default}")
    return declarations


def callback_forms(name: str, arguments: list[str], result: str) -> list[str]:
    """Declares a callback with no user data, with one value, and with more."""
    listed = ", ".join(arguments)
    result = "object" if result == "None" else result
    return [
        f"{name}: Callable[[{listed}], {result}]",
        f"{name}: Callable[[{listed}, _Data], {result}], data: _Data, /",
        f"{name}: Callable[..., {result}], data: Any, second: Any, /, *more: Any",
    ]


def write_overloads(name: str, signatures: Iterable[tuple[str, str]]) -> Iterator[str]:
    for parameters, result in signatures:
        yield "@overload"
        yield f"def {name}(self, {parameters}) -> {result}: ..."


def write_async_method(method: Element, inputs: list[Element], owner: Element) -> Iterator[str]:
    """From PyGObject 3.50, a call with no callback can be awaited."""
    name = python_name(method)
    (finish,) = owner.iterfind(f"method[@name='{name.removesuffix('_async')}_finish']")
    optional = ", ".join(declare(inputs[:-1]))
    required = optional.replace(" = None", "")
    forms = callback_forms(python_name(inputs[-1]), ["Self", "Gio.AsyncResult"], "None")

    yield from write_overloads(name, [
        (optional, f"Awaitable[{result_of(finish)}]"),
        *((f"{required}, {form}", "None") for form in forms),
    ])


def write_function(function: Element, owner: Element) -> Iterator[str]:
    name, result = python_name(function), result_of(function)
    inputs = [node for node in visible_parameters(function) if node.get("direction") != "out"]
    parameters = declare(inputs)

    if inputs and type_of(inputs[-1]).startswith(ASYNC_CALLBACK):
        yield from write_async_method(function, inputs, owner)
        return

    if function.tag == "constructor":
        yield "@classmethod"
        parameters, result = ["cls", *parameters], owner.attrib["name"]
    elif function.tag != "function":
        parameters = ["self", *parameters]
    elif owner.tag != "namespace":
        yield "@staticmethod"

    if function.tag == "virtual-method":
        name = f"do_{name}"
    yield from block(f"def {name}({', '.join(parameters)}) -> {result}", docstring(function))


def write_functions(owner: Element) -> Iterator[str]:
    for function in children(owner, "constructor", "function", "method", "virtual-method"):
        yield from write_function(function, owner)


def write_enumeration(node: Element) -> Iterator[str]:
    base = "GObject.GFlags" if node.tag == "bitfield" else "GObject.GEnum"
    values = [f"{v.attrib['name'].upper()} = {v.attrib['value']}" for v in children(node, "member")]
    yield f"class {node.get('name')}({base}):"
    yield from indent([*docstring(node), *values, *write_functions(node)])


def write_record(node: Element) -> Iterator[str]:
    yield from block(f"class {node.get('name')}(GObject.GBoxed)",
                     [*docstring(node), *write_functions(node)])


def write_property(node: Element) -> Iterator[str]:
    if node.get("writable") == "1" and node.get("construct-only") != "1":
        yield f"{python_name(node)}: {type_of(node)}"
    else:
        yield "@property"
        yield f"def {python_name(node)}(self) -> {type_of(node)}: ..."


def connect_signatures(signals: list[Element], properties: list[Element]) -> list[tuple[str, str]]:
    """A name that is not listed is an error, so that a misspelt signal is found."""
    notifications = ["notify", *(f"notify::{node.get('name')}" for node in properties)]
    handlers = [(f"Literal{notifications}", ["GObject.ParamSpec"], "None")]

    for signal in sorted(signals, key=lambda node: node.get("detailed", "0")):
        # No type stands for "marker::" and any detail, so a detailed signal takes any name.
        name = "str" if signal.get("detailed") == "1" else f"Literal[{signal.get('name')!r}]"
        handlers.append((name, [type_of(p) for p in visible_parameters(signal)], result_of(signal)))

    return [
        (f"detailed_signal: {name}, {form}", "int")
        for name, arguments, result in handlers
        for form in callback_forms("handler", ["Self", *arguments], result)
    ]


def write_class(lineage: list[Element]) -> Iterator[str]:
    """Takes a class, followed by those of its ancestors that belong to this project."""
    node, parent = lineage[0], lineage[0].attrib["parent"]
    properties = [child for owner in lineage for child in children(owner, "property")]
    signals = [child for owner in lineage for child in children(owner, "signal")]
    keywords = [
        f"{python_name(child)}: {input_type_of(child)} = ..."
        for child in properties if child.get("writable") == "1"
    ]
    parameters = ["self", "*", *keywords] if keywords else ["self"]
    props = [line for child in children(node, "property") for line in write_property(child)]

    yield from block(f"class {node.get('name')}({parent})", [
        *docstring(node),
        *block(f"class Props({parent}.Props)" if lineage[1:] else "class Props", props),
        "props: Props",
        f"def __init__({', '.join(parameters)}) -> None: ...",
        *write_overloads("connect", connect_signatures(signals, properties)),
        *write_overloads("connect_after", connect_signatures(signals, properties)),
        *write_functions(node),
    ])


def prepare(namespace: Element) -> None:
    """Gives each type its namespace's name, and each property the nullability of its getter."""
    own_names = {node.get("name") for node in namespace}
    for node in namespace.iter():
        key = "name" if node.tag == "type" else "parent"
        if node.get(key, "") in own_names:
            node.set(key, f"{namespace.get('name')}.{node.get(key)}")

    for owner in namespace.iterfind("class"):
        for node in owner.iterfind("property"):
            getter = f"method[@name='get_{python_name(node)}']/return-value[@nullable='1']"
            if owner.find(getter) is not None:
                node.set("nullable", "1")


def write_namespace(namespace: Element, classes: dict[str, Element]) -> Iterator[str]:
    for node in children(namespace, "constant"):
        yield f"{python_name(node)}: {type_of(node)}"
    yield from write_functions(namespace)

    for node in children(namespace, "enumeration", "bitfield"):
        yield from write_enumeration(node)
    for node in children(namespace, "record"):
        if node.get("get-type"):
            yield from write_record(node)
    for node in children(namespace, "class"):
        lineage = [node]
        while lineage[-1].get("parent") in classes:
            lineage.append(classes[lineage[-1].attrib["parent"]])
        yield from write_class(lineage)


def make_stub(namespace: Element, classes: dict[str, Element]) -> str:
    name = namespace.attrib["name"]
    body = re.sub(rf"\b{name}\.(?=[A-Z])", "", "\n".join(write_namespace(namespace, classes)))
    imports = sorted(set(re.findall(r"\b(GLib|GObject|Gio|Gdk|Gtk|Pierre)\.[A-Z]", body)))
    return PREAMBLE.format(name=name, imports=", ".join(imports)) + "\n" + body + "\n"


def find_in(folders: Iterable[str], relative: str) -> Path | None:
    return next((Path(top, relative) for top in folders if Path(top, relative).exists()), None)


def main() -> None:
    data_dirs = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    core_gir = find_in(data_dirs, "gir-1.0/Pierre-1.0.gir")

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gir-dir", type=Path, default=core_gir and core_gir.parent,
                        help="the folder of Pierre-1.0.gir; by default, the installed one")
    parser.add_argument("--output", type=Path, default=find_in(sys.path, "gi-stubs/repository"),
                        help="the folder to write to; by default, that of pygobject-stubs")
    options = parser.parse_args()

    if options.gir_dir is None or not (options.gir_dir / "Pierre-1.0.gir").exists():
        parser.error("Pierre-1.0.gir was not found; name its folder with --gir-dir")
    if options.output is None:
        parser.error(f"pygobject-stubs is not installed for {sys.executable}; install it, "
                     "or name a folder with --output")

    paths = [options.gir_dir / f"{name}-1.0.gir" for name in NAMESPACES]
    namespaces = [read_namespace(path) for path in paths if path.exists()]
    classes = {
        f"{namespace.get('name')}.{node.get('name')}": node
        for namespace in namespaces for node in namespace.iterfind("class")
    }

    for namespace in namespaces:
        prepare(namespace)
        path = options.output / f"{namespace.get('name')}.pyi"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(make_stub(namespace, classes), encoding="utf-8")
        print(f"Wrote {path}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ElementTree.ParseError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
