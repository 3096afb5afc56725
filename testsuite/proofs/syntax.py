"""The product's C, as the typed syntax trees that Clang makes of it."""
import functools
import hashlib
import json
import os
import pathlib
import pickle
import re
import subprocess
from typing import Any

Node = dict[str, Any]

FOLDERS = ("range-ops", "ir", "gori", "passes/values", "passes/loops")
CLANG = ("clang", "-std=c11", "-w", "-x", "c")


def slimmed(node: Node) -> Node:
    """Drops what is not needed of an object in Clang's JSON."""
    if "qualType" in node:
        node["name"] = re.sub(r"\bconst\b ?", "", node.get("desugaredQualType", node["qualType"]))
    elif "kind" in node:
        span = node.pop("range", {})
        node.pop("loc", None)
        node["offset"] = span.get("begin", {}).get("offset", 0)
        node["type"] = node.get("type", {}).get("name", "").strip()
    return node


class Unit:
    """One source file, with its headers."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.functions: dict[str, Node] = {}
        self.variables: dict[str, Node] = {}
        self.enumerators: dict[str, int] = {}
        self.fields: dict[str, list[str]] = {}
        dump = subprocess.run([*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-"],
                              input=text.encode(), stdout=subprocess.PIPE, check=True).stdout
        for node in json.loads(dump, object_hook=slimmed)["inner"]:
            self.declare(node)

    def declare(self, node: Node) -> None:
        inner = node["inner"] = [each for each in node.get("inner", [])
                                 if not each["kind"].endswith(("Attr", "Comment"))]
        if node["kind"] == "FunctionDecl" and inner and inner[-1]["kind"] == "CompoundStmt":
            self.functions[node["name"]] = node
        elif node["kind"] == "VarDecl" and "init" in node:
            self.variables[node["id"]] = node
        elif node["kind"] == "RecordDecl" and inner and "name" in node:
            self.fields[f"struct {node['name']}"] = [field.get("name", "") for field in inner
                                                     if field["kind"] == "FieldDecl"]
        elif node["kind"] == "EnumDecl":
            value = -1
            for each in inner:
                given = each
                while "inner" in given and "value" not in given:
                    given = given["inner"][0]
                value = self.enumerators[each["name"]] = int(given.get("value", value + 1))

    def line_at(self, offset: int) -> str:
        return self.text[offset:self.text.index("\n", offset)].strip()


class Sources:
    """The files below the working folder.  Those in OVERLAY take the place of their namesakes."""

    def __init__(self, cache: pathlib.Path, overlay: pathlib.Path | None = None) -> None:
        self.cache, self.overlay = cache, overlay or pathlib.Path()
        self.units: dict[str, Unit] = {}

    def unit(self, path: str) -> Unit:
        if path not in self.units:
            source = (self.overlay if (self.overlay / path).exists() else pathlib.Path()) / path
            text = subprocess.run([*CLANG, "-E", "-P", "-I", self.overlay, "-I.", source],
                                  stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
            key = hashlib.sha256(text.encode() + pathlib.Path(__file__).read_bytes())
            saved = self.cache / key.hexdigest()
            if not saved.exists():
                self.cache.mkdir(parents=True, exist_ok=True)
                draft = saved.with_suffix(f".{os.getpid()}")
                draft.write_bytes(pickle.dumps(Unit(path, text)))
                draft.rename(saved)
            self.units[path] = pickle.loads(saved.read_bytes())
        return self.units[path]

    def defining(self, name: str, user: Unit) -> Unit | None:
        if name in user.functions:
            return user
        return self.unit(external_functions()[name]) if name in external_functions() else None


@functools.cache
def external_functions() -> dict[str, str]:
    start = re.compile(r"(?m)^(?!.*\bstatic )\w[^(\n]*\b(\w+)\(")
    paths = (path for folder in FOLDERS for path in pathlib.Path(folder).rglob("*.c"))
    return {name: str(path) for path in paths for name in start.findall(path.read_text("utf-8"))}
