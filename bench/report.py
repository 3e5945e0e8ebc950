#!/usr/bin/env python3
"""Write the tables and plots of docs/ from measure.py's output.

    bench/report.py gpu.jsonl software.jsonl
    bench/report.py --heat-maps

A table replaces what stands between `<!-- table NAME -->` and `<!-- end -->`. Those of suites that were not
measured are left alone. Needs matplotlib.
"""

import argparse
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.image import imread
from measure import HERE, MILLION, MODEL_COUNTS, MODEL_SIZES, MODELS, PEER_COUNTS, SCENES, Bench, Record, output_of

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
    yield "scene", "lights", "frame", "native", "CPU", "outside Dawn", "native", "ratio"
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
        if "frame_ms" in record:
            yield record["case"], ms(record["draw_ms"]), ms(record["cpu_ms"]), ms(record["frame_ms"])
        else:
            yield (
                f"`LightSet::update` of all, beside `memcpy` at {ms(record['memcpy_ms'])}",
                ms(record["update_ms"]),
                "",
                "",
            )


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


# By name: the suite that a table is made of, and its rows.
TABLES: dict[str, tuple[str, Callable[[list[Record]], Rows]]] = {
    "peers": ("peers", peers_table),
    "million": ("peers", million_table),
    "lists": ("lists", lists_table),
    "cliffs": ("cliffs", cliffs_table),
    "library": ("library", library_table),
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


def plot(name: str, title: str, curves: dict[str, list[Record]]) -> None:
    """The last curve is ours."""
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for index, (label, records) in enumerate(curves.items()):
        counts = [int(record["scene"].split()[1]) for record in records]
        ours = index == len(curves) - 1
        axes.loglog(
            counts,
            [record["frame_ms"] for record in records],
            "o-",
            label=label,
            linewidth=3 if ours else 1.5,
            color="black" if ours else None,
        )
    axes.set(title=title, xlabel="lights", ylabel="ms a frame")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    axes.set_ylim(bottom=1)
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(DOCS / "images" / name, dpi=110)


def write_plots(records: list[Record]) -> None:
    if ladder := where(records, suite="ladder", too_slow=False):
        plot(
            "ladder.png",
            f"The atrium at 1080p, {ladder[0]['adapter']}",
            {strategy: where(ladder, culling=strategy) for strategy in STRATEGIES},
        )
    if peers := [record for record in where(records, suite="peers") if record["scene"].startswith("atrium")]:
        ours = where(peers, options="") + where(peers, options="--moving")
        curves = {label: where(peers, peer=peer, complete=True) for peer, label in PEER_NAMES.items()}
        plot(
            "peers.png", f"The atrium at 1080p with every light drawn, {ours[0]['adapter']}", {**curves, "farol": ours}
        )


def write_heat_maps(programs: Path) -> None:
    views = (
        "--show shaded",
        "--culling object",
        "--culling tiled --tile-depth off",
        "--culling tiled",
        "--culling grid --slices linear",
        "--culling grid",
        "--culling clustered",
        "--show cells",
    )
    figure = Figure(figsize=(12, 14.6), layout="constrained")
    with tempfile.TemporaryDirectory() as folder:
        scene = Bench(argparse.Namespace(), Path(folder)).file("corridor 1000")
        picture = Path(folder) / "picture.png"
        for index, options in enumerate(views):
            output_of(
                programs / "farol", "render", scene, "-o", picture, "--msaa", 1, "--show", "heatmap", *options.split()
            )
            axes = figure.add_subplot(4, 2, index + 1, title=options)
            axes.imshow(imread(picture))
            axes.set_axis_off()
    figure.savefig(DOCS / "images/corridor_lists.jpg", dpi=110, pil_kwargs={"quality": 88})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", nargs="*", type=Path)
    parser.add_argument("--heat-maps", action="store_true", help="draws the corridor under each strategy")
    parser.add_argument("--programs", type=Path, default=HERE.parent / "build/release/bin")
    options = parser.parse_args()
    records = [json.loads(line) for path in options.results for line in path.read_text().splitlines()]
    write_tables(records)
    write_plots(records)
    if options.heat_maps:
        write_heat_maps(options.programs)


if __name__ == "__main__":
    main()
