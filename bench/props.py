"""What make_scene.py can fill a scene with. Each function takes a count and the scene's box, and gives root nodes."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Iterator

from glb import Glb, Json, Vec
from shapes import Mesh

Box = tuple[Vec, Vec]


def any_rotation(rng: random.Random) -> list[float]:
    parts = [rng.gauss(0, 1) for _ in range(4)]
    return [round(part / math.hypot(*parts), 6) for part in parts]


def somewhere(rng: random.Random, box: Box) -> list[float]:
    """A random point in the box, outside its nearest tenth, where the camera stands."""
    (left, bottom, far), (right, top, near) = box
    point = rng.uniform(left, right), rng.uniform(bottom, top), rng.uniform(far, near - (near - far) / 10)
    return [round(x, 3) for x in point]


def mesh_of(glb: Glb, primitive: Json) -> int:
    return glb.add("meshes", {"primitives": [primitive]})


def scattered_boxes(glb: Glb, count: int, mesh_count: int, box: Box) -> Iterator[Json]:
    rng = random.Random(3)
    materials = [glb.material(0.3 + 0.6 * i / 100, 0.6) for i in range(100)]
    meshes = []
    for i in range(mesh_count):
        mesh = Mesh()
        mesh.box((0, 0, 0), tuple(rng.uniform(0.02, 0.08) for _ in range(3)))
        meshes.append(mesh_of(glb, mesh.primitive(glb, materials[i % len(materials)])))
    for i in range(count):
        yield {"mesh": meshes[i % mesh_count], "translation": somewhere(rng, box), "rotation": any_rotation(rng)}


def objects(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """scatters N small boxes, a node each, of 100 meshes and materials"""
    return scattered_boxes(glb, count, 100, box)


def meshes(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """likewise, each with a mesh of its own"""
    return scattered_boxes(glb, count, count, box)


def triangles(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """lays a rippled floor of about N triangles"""
    (left, bottom, far), (right, _, near) = box
    side = round(math.sqrt(count / 2))
    xs = [left + (right - left) * i / side for i in range(side + 1)]
    zs = [far + (near - far) * i / side for i in range(side + 1)]
    across, along = ([(t, 0.04 * math.sin(5 * t), -0.2 * math.cos(5 * t)) for t in ts] for ts in (xs, zs))
    positions = ((x, bottom + 0.1 + a + b, z) for z, b, _ in along for x, a, _ in across)
    normals = ((u * (y := 1 / math.hypot(u, 1, v)), y, v * y) for _, _, v in along for _, _, u in across)
    steps = (0, side + 1, 1, 1, side + 1, side + 2)
    corners = (corner for row in range(side) for corner in range(row * (side + 1), row * (side + 1) + side))
    indices = (corner + step for corner in corners for step in steps)
    yield {"mesh": mesh_of(glb, glb.primitive(positions, normals, indices, glb.material(0.6, 0.5)))}


def twig_png(side: int = 256) -> bytes:
    """A texture of four by four round leaves, which cover half of its area."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    offsets = [4 * i / side % 1 - 0.5 for i in range(side)]
    rows = (b"\0" + b"".join(bytes((70, 170, 60, 255 * (math.hypot(x, y) < 0.4))) for x in offsets) for y in offsets)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b"")


def foliage(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """hangs N twigs: masked cards of 40 cm, with two sides"""
    texture = glb.add(
        "textures", {"source": glb.add("images", {"bufferView": glb.view(twig_png()), "mimeType": "image/png"})}
    )
    textured = {"baseColorTexture": {"index": texture}}
    material = glb.material(1, 0.6, pbrMetallicRoughness=textured, alphaMode="MASK", doubleSided=True)
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    card = Mesh()
    card.quad([(0.4 * u, 0.4 * v, 0) for u, v in corners], [(0, 0, 1)] * 4)
    mesh = mesh_of(glb, card.primitive(glb, material, TEXCOORD_0=glb.accessor(corners, "VEC2")))
    rng = random.Random(4)
    for _ in range(count):
        yield {"mesh": mesh, "translation": somewhere(rng, box), "rotation": any_rotation(rng)}


def figures(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """stands N swaying figures, each of 4,800 triangles and 30 joints of its own"""
    joint_count, bone, rings, sides = 30, 0.06, 100, 24
    around = [(math.cos(2 * math.pi * i / sides), 0, -math.sin(2 * math.pi * i / sides)) for i in range(sides + 1)]
    # Heights are in bone lengths.
    vertices = [(normal, ring / rings * (joint_count - 1.001)) for ring in range(rings + 1) for normal in around]
    steps = (0, 1, sides + 2, 0, sides + 2, sides + 1)
    body = glb.primitive(
        [(0.15 * x, bone * height, 0.15 * z) for (x, _, z), height in vertices],
        [normal for normal, _ in vertices],
        [ring * (sides + 1) + i + step for ring in range(rings) for i in range(sides) for step in steps],
        glb.material(0.8, 0.5),
        JOINTS_0=glb.accessor([(int(height), int(height) + 1, 0, 0) for _, height in vertices], "VEC4", "B"),
        WEIGHTS_0=glb.accessor([(1 - height % 1, height % 1, 0, 0) for _, height in vertices], "VEC4"),
    )
    mesh = mesh_of(glb, body)
    unbind = glb.accessor(
        [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -bone * i, 0, 1) for i in range(joint_count)], "MAT4"
    )
    keys = range(61)
    times = glb.accessor([key / 30 for key in keys], "SCALAR", bounded=True)
    bends = ([0.02 * math.sin(math.pi * key / 30 + phase) for key in keys] for phase in range(joint_count))
    sways = [glb.accessor([(0, 0, math.sin(half), math.cos(half)) for half in bend], "VEC4") for bend in bends]
    samplers: list[Json] = []
    channels: list[Json] = []
    rng = random.Random(5)
    for _ in range(count):
        joints: list[int] = []
        for _ in range(joint_count):
            child = {"children": joints[:1]} if joints else {}
            joints.insert(0, glb.add("nodes", {"translation": [0, bone, 0], **child}))
            channels.append({"sampler": len(samplers), "target": {"node": joints[0], "path": "rotation"}})
            samplers.append({"input": times, "output": rng.choice(sways)})
        x, _, z = somewhere(rng, box)
        yield {"translation": [x, box[0][1] - bone, z], "children": joints[:1]}
        yield {"mesh": mesh, "skin": glb.add("skins", {"joints": joints, "inverseBindMatrices": unbind})}
    glb.add("animations", {"samplers": samplers, "channels": channels})


def glass(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """puts N refracting slabs before the left half of the view"""
    (left, bottom, _), (_, top, near) = box
    extensions = {
        "KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": {"thicknessFactor": 0.1},
    }
    slab = Mesh()
    slab.box((left, bottom, near - 2.6), (0.68, top, near - 2.5))
    mesh = mesh_of(glb, slab.primitive(glb, glb.material(1, 0.1, extensions=extensions)))
    for i in range(count):
        yield {"mesh": mesh, "translation": [0, 0, -i]}


def veils(glb: Glb, count: int, box: Box) -> Iterator[Json]:
    """hangs N blended cards of 1.5 m, a node each, which cross each other"""
    card = Mesh()
    card.quad([(1.5 * u, 1.5 * v, 0) for u, v in ((0, 0), (1, 0), (1, 1), (0, 1))], [(0, 0, 1)] * 4)
    mesh = mesh_of(glb, card.primitive(glb, glb.material(0.7, 0.3, alpha=0.3, doubleSided=True)))
    rng = random.Random(6)
    for _ in range(count):
        yield {"mesh": mesh, "translation": somewhere(rng, box), "rotation": any_rotation(rng)}


PROPS: dict[str, Callable[[Glb, int, Box], Iterator[Json]]] = {
    make.__name__: make for make in (objects, meshes, triangles, foliage, figures, glass, veils)
}
