"""Writes a glTF document and its arrays as one GLB file."""

import json
import struct
from array import array
from collections.abc import Iterable
from itertools import chain
from typing import Any

Vec = tuple[float, ...]
Json = dict[str, Any]
COMPONENT_TYPES = {"B": 5121, "I": 5125, "f": 5126}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Glb:
    def __init__(self) -> None:
        self.document: Json = {"asset": {"version": "2.0"}}
        self.blob = bytearray()

    def add(self, kind: str, item: Json) -> int:
        """Appends to one of the document's lists, such as "meshes", and returns the index."""
        self.document.setdefault(kind, []).append(item)
        return len(self.document[kind]) - 1

    def view(self, data: bytes) -> int:
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)})
        self.blob += data + bytes(-len(data) % 4)
        return index

    def accessor(self, values: Iterable[Any], kind: str, code: str = "f", bounded: bool = False) -> int:
        width = WIDTHS[kind]
        flat = array(code, values if width == 1 else chain.from_iterable(values))
        accessor = {
            "bufferView": self.view(flat.tobytes()),
            "count": len(flat) // width,
            "type": kind,
            "componentType": COMPONENT_TYPES[code],
        }
        if bounded:
            axes = [flat[i::width] for i in range(width)]
            accessor |= {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        return self.add("accessors", accessor)

    def primitive(
        self, positions: Iterable[Vec], normals: Iterable[Vec], indices: Iterable[int], material: int, **attributes: int
    ) -> Json:
        attributes["POSITION"] = self.accessor(positions, "VEC3", bounded=True)
        attributes["NORMAL"] = self.accessor(normals, "VEC3")
        return {"attributes": attributes, "indices": self.accessor(indices, "SCALAR", "I"), "material": material}

    def material(self, grey: float, roughness: float, alpha: float = 1, **more: Any) -> int:
        factors = {"baseColorFactor": [grey] * 3 + [alpha], "metallicFactor": 0, "roughnessFactor": roughness}
        factors |= more.pop("pbrMetallicRoughness", {})
        self.uses(*more.get("extensions", ()))
        blended = {"alphaMode": "BLEND"} if alpha < 1 else {}
        return self.add("materials", {"pbrMetallicRoughness": factors, **blended, **more})

    def uses(self, *extensions: str) -> None:
        self.document["extensionsUsed"] = sorted({*self.document.get("extensionsUsed", ()), *extensions})

    def write(self, path: str) -> None:
        document = self.document | {"buffers": [{"byteLength": len(self.blob)}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        with open(path, "wb") as out:
            out.write(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.blob), len(text), b"JSON") + text)
            out.write(struct.pack("<I4s", len(self.blob), b"BIN\0") + self.blob)
