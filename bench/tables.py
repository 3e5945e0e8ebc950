"""The tables of docs/. Each replaces what stands between `<!-- table NAME -->` and `<!-- end -->`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from measure import MILLION, MODEL_COUNTS, MODEL_SIZES, MODELS, PEER_COUNTS, SCENES
from runner import HERE, Record

DOCS = HERE.parent / "docs"
PEER_NAMES = {"babylon": "Babylon.js", "three": "three.js", "playcanvas": "PlayCanvas"}
STRATEGIES = ("none", "object", "tiled", "grid", "clustered")
COUNTS = (*PEER_COUNTS, MILLION)
Rows = Iterator[Iterable[str]]


def where(records: list[Record], **fields: Any) -> list[Record]:
    return [record for record in records if all(record.get(key) == value for key, value in fields.items())]


def one(records: list[Record], **fields: Any) -> Record:
    return where(records, **fields)[0]


def ms(value: float | None) -> str:
    return (
        "too slow"
        if value is None
        else f"{value:.2f}"
        if value < 10
        else f"{value:.1f}"
        if value < 100
        else f"{value:.0f}"
    )


def lists_of(record: Record) -> str:
    return f"{record['listed_per_pixel'] / record['reaching_per_pixel']:.2f}"


def best_peer(records: list[Record], scene: str) -> Record:
    return min(where(records, scene=scene, complete=True), key=lambda record: record["frame_ms"])


def peers_table(records: list[Record]) -> Rows:
    yield "scene", "lights", "farol", *PEER_NAMES.values(), "times the best"
    for name in SCENES:
        for count in PEER_COUNTS:
            scene = f"{name} {count}"
            ours = one(records, scene=scene, culling="clustered")["frame_ms"]
            theirs = [one(records, scene=scene, peer=peer) for peer in PEER_NAMES]
            cells = [ms(peer["frame_ms"]) if peer["complete"] else "drops lights" for peer in theirs]
            yield name, f"{count:,}", f"**{ms(ours)}**", *cells, f"{best_peer(records, scene)['frame_ms'] / ours:.2f}"


def web_table(records: list[Record]) -> Rows:
    yield "scene", "lights", "frame", "native frame", "CPU", "outside Dawn", "native CPU", "ratio"
    for record in records:
        name, count = record["scene"].split()
        times = (ms(record[key]) for key in ("frame_ms", "native_ms", "cpu_ms", "own_cpu_ms", "native_cpu_ms"))
        yield name, f"{int(count):,}", *times, f"{record['cpu_ms'] / record['native_cpu_ms']:.1f}"


def million_table(records: list[Record]) -> Rows:
    passes = ("tree", "prepass", "cells", "lists", "shade")
    yield "scene", "MSAA", "frame", *passes, "lights and lists, MB"
    for record in where(records, lights=MILLION):
        times = [ms(record["passes"][name]) for name in passes]
        samples = "4" if "--msaa 4" in record["options"] else "1"
        yield (
            record["scene"].split()[0],
            samples,
            f"**{ms(record['frame_ms'])}**",
            *times,
            f"{record['light_bytes'] / 1e6:.0f}",
        )


def lists_table(records: list[Record]) -> Rows:
    yield "lights", "reach a pixel", "listed over reaching", "tilted", "pixels without a list", "tilted"
    for count in COUNTS[1:]:
        both = [one(records, scene=f"atrium {count}{tilt}") for tilt in ("", " --tilt")]
        yield (
            f"{count:,}",
            f"{both[0]['reaching_per_pixel']:.1f}",
            *map(lists_of, both),
            *(f"{record['fallback_share']:.3%}" for record in both),
        )


def cliffs_table(records: list[Record]) -> Rows:
    yield "case", "`make_scene.py`", "reach a pixel", "frame", "plain scene", "ratio"
    for record in records:
        hard, plain = record["frame_ms"], record["plain_ms"]
        yield (
            record["case"],
            f"`{record['scene']}`",
            f"{record['reaching']:.0f}",
            ms(hard),
            ms(plain),
            f"{hard / plain:.1f}",
        )


def library_table(records: list[Record]) -> Rows:
    yield "case", "CPU in `draw`", "CPU with the submit", "frame"
    for record in records:
        yield record["case"], ms(record["draw_ms"]), ms(record["cpu_ms"]), ms(record["frame_ms"])


def updates_table(records: list[Record]) -> Rows:
    yield "lights", "`memcpy`", "all of a set", "half of a set"
    for count in sorted({record["lights"] for record in records}):
        whole, half = (one(records, lights=count, set_size=size) for size in (count, 2 * count))
        speeds = (f"{record['memcpy_ms'] / record['update_ms']:.2f}" for record in (whole, half))
        yield f"{count:,}", f"{whole['memcpy_ms']:.2g}", *speeds


def lamps_table(records: list[Record]) -> Rows:
    yield "view", "`make_scene.py`", "reach a pixel", "listed over reaching", "frame"
    for record in records:
        reaching = f"{record['reaching_per_pixel']:.1f}"
        yield record["case"], f"`{record['scene']}`", reaching, lists_of(record), ms(record["frame_ms"])


def few_table(records: list[Record]) -> Rows:
    yield "lights", "`clustered`", "brute force", "ratio"
    for ours in where(records, culling="clustered"):
        brute = one(records, scene=ours["scene"], culling="none")["frame_ms"]
        yield str(ours["lights"]), ms(ours["frame_ms"]), ms(brute), f"{ours['frame_ms'] / brute:.2f}"


def models_table(records: list[Record]) -> Rows:
    yield "model", "size", *(f"{count:,} lights" for count in MODEL_COUNTS)
    for model, size in product(MODELS, MODEL_SIZES):
        row = (one(records, scene=model, size=size, lights=count) for count in MODEL_COUNTS)
        yield Path(model).stem, size, *(f"{ms(record['frame_ms'])} ({lists_of(record)})" for record in row)


def loads_table(records: list[Record]) -> Rows:
    yield "case", "`make_scene.py`", "draw calls", "CPU", "frame"
    for record in records:
        times = ms(record["cpu_ms"]), ms(record["frame_ms"])
        yield record["case"], f"`{record['scene']}`", f"{record['draw_calls']:,}", *times


def process_table(records: list[Record]) -> Rows:
    yield "case", "seconds", "peak memory, MB"
    for record in records:
        yield record["case"], f"{record['seconds']:.2f}", f"{record['peak_bytes'] / 1e6:.0f}"


def shadows_table(records: list[Record]) -> Rows:
    yield "scene", "MSAA", "moving", "without", "with", "ratio", "faces drawn", "CPU", "first frame"
    for record in where(records, shadows=True):
        plain = one(records, shadows=False, **{key: record[key] for key in ("scene", "msaa", "moving")})["frame_ms"]
        yield (
            record["scene"].split()[0].removesuffix(".glb"),
            str(record["msaa"]),
            "and 20 lights, a figure" if record["moving"] else "the camera",
            ms(plain),
            ms(record["frame_ms"]),
            f"**{record['frame_ms'] / plain:.2f}**",
            f"{record['faces']:.0f}",
            ms(record["cpu_ms"]),
            ms(record["first_frame_ms"]),
        )


def stages_table(records: list[Record]) -> Rows:
    yield "case", "shadowed lights", "without", "with", "CPU"
    for record in records:
        times = (ms(record[key]) for key in ("plain_ms", "frame_ms", "cpu_ms"))
        yield record["case"], f"{record['shadowed_lights']:,}", *times


def software_table(records: list[Record]) -> Rows:
    yield "scene", "lights", "`clustered`", "`grid`", "times `grid`"
    for ours in where(records, culling="clustered"):
        grid = one(records, scene=ours["scene"], culling="grid")["frame_ms"]
        yield (
            ours["scene"].split()[0],
            f"{ours['lights']:,}",
            ms(ours["frame_ms"]),
            ms(grid),
            f"{grid / ours['frame_ms']:.1f}",
        )


def ladder_table(records: list[Record]) -> Rows:
    yield "lights", *(f"`{strategy}`" for strategy in STRATEGIES)
    for count in (10, *COUNTS):
        row = [one(records, lights=count, culling=strategy) for strategy in STRATEGIES]
        yield (
            f"{count:,}",
            *(ms(r["frame_ms"]) + ("" if r["too_slow"] else f" ({r['listed_per_pixel']:,.0f})") for r in row),
        )


def ranges_table(records: list[Record]) -> Rows:
    yield "range", "reach a pixel", "listed", "share of all lights", "lists, kB"
    for record in records:
        if "--range" in record["scene"]:
            listed = record["listed_per_pixel"]
            pool_kb = (record["list_bytes"] - 8 * 16 * 9 * 24) / 1e3
            yield (
                f"{record['scene'].split()[-1]} m",
                f"{record['reaching_per_pixel']:.1f}",
                f"{listed:.1f}",
                f"{listed / 1000:.1%}",
                f"{pool_kb:.0f}",
            )


def strategies_table(scene: str) -> Callable[[list[Record]], Rows]:
    def table(records: list[Record]) -> Rows:
        yield "options", "listed", "longest list", "lists, kB", "assigning", "frame"
        for record in where(records, scene=scene):
            if "--culling" in record["options"]:
                options = record["options"].partition(" --slowest")[0]
                sizes = (
                    f"{record['listed_per_pixel']:.1f}",
                    f"{record['longest_list']:,}",
                    f"{record['list_bytes'] / 1e3:,.0f}",
                )
                yield f"`{options}`", *sizes, ms(record["assign_ms"]), ms(record["frame_ms"])

    return table


def comparison_table(option: str, columns: dict[str, Callable[[Record], str]]) -> Callable[[list[Record]], Rows]:
    """Each scene that was measured with `option`, with it and without."""

    def table(records: list[Record]) -> Rows:
        yield "scene", "options", *columns, "frame"
        for changed in where(records, options=option):
            for record in (one(records, scene=changed["scene"], options=""), changed):
                cells = [column(record) for column in columns.values()]
                yield (
                    f"`{record['scene']}`",
                    f"`{record['options']}`" if record["options"] else "",
                    *cells,
                    ms(record["frame_ms"]),
                )

    return table


def shading_ms(record: Record) -> str:
    return ms(record["passes"]["shade"])


# For each table's name: the suite whose records it uses, and the function that makes its rows.
TABLES: dict[str, tuple[str, Callable[[list[Record]], Rows]]] = {
    "peers": ("peers", peers_table),
    "million": ("peers", million_table),
    "lists": ("lists", lists_table),
    "cliffs": ("cliffs", cliffs_table),
    "library": ("library", library_table),
    "updates": ("cpu", updates_table),
    "software": ("software", software_table),
    "web": ("web", web_table),
    "lamps": ("lamps", lamps_table),
    "few": ("few", few_table),
    "models": ("models", models_table),
    "loads": ("loads", loads_table),
    "process": ("process", process_table),
    "shadows": ("shadows", shadows_table),
    "stages": ("stages", stages_table),
    "ladder": ("ladder", ladder_table),
    "ranges": ("claims", ranges_table),
    "atrium": ("claims", strategies_table("atrium 1000")),
    "corridor": ("claims", strategies_table("corridor 1000")),
    "prepass": ("claims", comparison_table("--prepass off", {"overdraw": lambda r: f"{r['overdraw']:.2f}"})),
    "msaa": (
        "claims",
        comparison_table("--msaa 4", {"GPU MB": lambda r: f"{r['gpu_bytes'] / 1e6:.0f}", "shading": shading_ms}),
    ),
    "specialise": (
        "claims",
        comparison_table(
            "--specialise off",
            {
                "pipelines": lambda r: str(r["pipelines"]),
                "upload and compile": lambda r: ms(r["warm_ms"]),
                "shading": shading_ms,
            },
        ),
    ),
}


def write_tables(records: list[Record]) -> None:
    def replace(match: re.Match[str]) -> str:
        suite, table = TABLES[match[1]]
        if not where(records, suite=suite):
            return match[0]
        head, *body = (list(row) for row in table(where(records, suite=suite)))
        lines = ["| " + " | ".join(row) + " |" for row in (head, ["---"] * len(head), *body)]
        return "\n".join((f"<!-- table {match[1]} -->", *lines, "<!-- end -->"))

    for page in DOCS.glob("*.md"):
        page.write_text(re.sub(r"<!-- table (\w+) -->.*?<!-- end -->", replace, page.read_text(), flags=re.DOTALL))
