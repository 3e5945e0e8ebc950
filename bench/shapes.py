"""Meshes of boxes and columns."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from glb import Glb, Json, Vec


@dataclass
class Mesh:
    positions: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def quad(self, corners: list[Vec], normals: list[Vec]) -> None:
        first = len(self.positions)
        self.positions += corners
        self.normals += normals
        self.indices += [first + i for i in (0, 1, 2, 0, 2, 3)]

    def box(self, low: Vec, high: Vec) -> None:
        for axis in range(3):
            u, v = (axis + 1) % 3, (axis + 2) % 3
            for sign, plane in ((1, high), (-1, low)):
                corners = []
                for a, b in ((low, low), (high, low), (high, high), (low, high))[::sign]:
                    p = [0.0] * 3
                    p[axis], p[u], p[v] = plane[axis], a[u], b[v]
                    corners.append(tuple(p))
                self.quad(corners, [tuple(float(sign * (i == axis)) for i in range(3))] * 4)

    def column(self, x: float, z: float, radius: float, height: float, sides: int = 24) -> None:
        turn = [2 * math.pi * i / sides for i in range(sides + 1)]
        ring = [(math.cos(t), 0.0, -math.sin(t)) for t in turn]
        for a, b in pairwise(ring):
            corners: list[Vec] = [
                (x + n[0] * radius, y, z + n[2] * radius) for n, y in ((a, 0), (b, 0), (b, height), (a, height))
            ]
            self.quad(corners, [a, b, b, a])

    def room(self, low: Vec, high: Vec, wall: float = 0.2) -> None:
        for axis in range(3):
            for start in (low[axis] - wall, high[axis]):
                self.box(
                    tuple(start if i == axis else low[i] - wall for i in range(3)),
                    tuple(start + wall if i == axis else high[i] + wall for i in range(3)),
                )

    def primitive(self, glb: Glb, material: int, **attributes: int) -> Json:
        return glb.primitive(self.positions, self.normals, self.indices, material, **attributes)
