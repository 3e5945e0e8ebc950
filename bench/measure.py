#!/usr/bin/env python3
"""Take the measurements behind docs/performance.md and docs/culling.md, as lines of JSON on stdout.

`peers` and `web` need `npm install` in bench/peers. `software` is for a machine without a GPU. `models`, `stages` and
`shadows` need `--data`, a folder that holds Sponza.glb and DreamApartment.glb at any depth. report.py makes the tables.
"""

import argparse
import json
import tempfile
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from runner import HERE, Bench, Record, output_of

SCENES = ("atrium", "corridor", "city")
PEER_COUNTS = (100, 1_000, 10_000, 100_000)
MILLION = 1_000_000


def peers(bench: Bench) -> Iterator[Record]:
    bench.make(f"{name} {count}" for name in SCENES for count in (*PEER_COUNTS, MILLION))
    for name in SCENES:
        for count in PEER_COUNTS:
            yield from bench.farol(f"{name} {count}")
            for peer in ("babylon", "three", "playcanvas"):
                yield bench.peer(peer, f"{name} {count}")
        yield from bench.farol(f"{name} {MILLION}", "--moving")
        yield from bench.farol(f"{name} {MILLION}", "--moving --msaa 4")


def web(bench: Bench) -> Iterator[Record]:
    """The npm package on Dawn, as the peers are run, beside the native build."""
    for scene in (*(f"{name} {count}" for name in SCENES for count in PEER_COUNTS), f"atrium {MILLION}"):
        moving = scene.endswith(str(MILLION))
        native = bench.farol(scene, "--moving" if moving else "")[0]
        motion = ("--moving", "--set", "gpuMotion=true") if moving else ()
        # The JIT takes some hundreds of frames to settle.
        result = bench.on_dawn("farol", scene, "--seconds", 2, *motion)
        yield {
            "scene": scene,
            "frame_ms": result["frameMs"],
            "cpu_ms": result["medianCpuMs"],
            "own_cpu_ms": result["ownCpuMs"],
            "native_ms": native["frame_ms"],
            "native_cpu_ms": native["cpu_ms"],
        }


def lists(bench: Bench) -> Iterator[Record]:
    scenes = [f"atrium {count}{tilt}" for count in (1_000, 10_000, 100_000, MILLION) for tilt in ("", " --tilt")]
    bench.make(scenes)
    for scene in scenes:
        yield from bench.farol(scene)


HARD_CASES = {
    "Spots with a range": ("atrium 100000 --spots --overlap 160", ""),
    "Wide spots without a range": ("atrium 500 --spots --range 0", ""),
    "Narrow spots without a range": ("atrium 10000 --spots --range 0 --cone 0.1", ""),
    "The same, pointing every way": ("atrium 10000 --spots --range 0 --cone 0.1 --any-way", ""),
    "Ranges from 2 cm to the whole scene": ("atrium 100000 --mixed", ""),
    "Lights in 300 tight clumps": ("atrium 100000 --clumps 300", ""),
    "One light 1,000 km away": ("atrium 100000 --outlier", ""),
    "A screen of glass, one layer": (f"atrium {MILLION} --panes 1", ""),
    "A screen of glass, four layers": ("atrium 100000 --panes 4", ""),
    "No prepass, few lights": ("atrium 1000", "--prepass off"),
    "No prepass, many lights": ("atrium 100000", "--prepass off"),
    "No prepass, most lights": (f"atrium {MILLION}", "--prepass off"),
}


def cliffs(bench: Bench) -> Iterator[Record]:
    """Each hard case, and a plain atrium whose pixels are reached by as many lights."""
    bench.make(scene for scene, _ in HARD_CASES.values())
    for case, (scene, options) in HARD_CASES.items():
        hard = bench.farol(scene, options)[0]
        plain_scene = " ".join(scene.split()[:2])
        plain = bench.farol(plain_scene)[0]
        # The statistics leave out blended surfaces. Each pane is in open space, so all 16 lights reach it.
        reaching = hard["reaching_per_pixel"] + (16 * int(scene.split()[-1]) if "--panes" in scene else 0)
        overlap = round(16 * reaching / plain["reaching_per_pixel"])
        if overlap != 16:
            plain = bench.farol(f"{plain_scene} --overlap {overlap}")[0]
        yield {
            **hard,
            "case": case,
            "reaching": reaching,
            "plain_ms": plain["frame_ms"],
            "plain_reaching": plain["reaching_per_pixel"],
        }


def library_runs(bench: Bench, *arguments: Path | str) -> Iterator[Record]:
    """Each case's median run of three, since CPU times on a shared machine differ from process to process."""
    command = bench.options.programs / "farol_library_bench", *arguments
    runs = [list(map(json.loads, output_of(*command).splitlines())) for _ in range(3)]
    for records in zip(*runs, strict=True):
        yield sorted(records, key=lambda record: record.get("cpu_ms") or record["update_ms"] / record["memcpy_ms"])[1]


def library(bench: Bench) -> Iterator[Record]:
    return library_runs(bench, bench.file(f"atrium {MILLION}"))


def cpu(bench: Bench) -> Iterator[Record]:
    return library_runs(bench)


def ladder(bench: Bench) -> Iterator[Record]:
    for count in (10, *PEER_COUNTS, MILLION):
        yield from bench.farol(f"atrium {count}", "--culling none,object,tiled,grid,clustered --slowest 0.6")


def claims(bench: Bench) -> Iterator[Record]:
    for reach in (0.5, 1, 1.5, 2, 3):
        yield from bench.farol(f"atrium 1000 --range {reach}", "--culling grid")
    for options in (
        "object --slowest 1",
        "tiled --tile-depth off",
        "tiled",
        "grid --slices linear",
        "grid",
        "clustered",
    ):
        yield from bench.farol("corridor 1000", f"--culling {options}")
    for options in ("--culling tiled", "--culling grid", "--msaa 4", ""):
        yield from bench.farol("atrium 1000", options)
    for scene in ("atrium 1000", "demo:atrium", "demo:city"):
        for options in ("", "--prepass off", "--specialise off"):
            yield from bench.farol(scene, options)


STREETS = "city 200000 --spots --range 15"
LAMPS = {
    "From the street": (STREETS, "--eye=0,1.7,-2 --target=0,1.7,-100"),
    "From a roof": (STREETS, ""),
    "From the air": (STREETS, "--eye=0,400,100 --target=0,0,-350"),
    "Without a range": ("atrium 500 --spots --range 0", ""),
}


def lamps(bench: Bench) -> Iterator[Record]:
    for case, (scene, options) in LAMPS.items():
        yield {"case": case, **bench.farol(scene, options)[0]}


SHADOWED = {"atrium 1000": (), "Sponza.glb": (1000,)}


def shadows(bench: Bench) -> Iterator[Record]:
    for scene, scattered in SHADOWED.items():
        lines = output_of(bench.options.programs / "farol_shadow_bench", bench.file(scene), *scattered)
        yield from ({"scene": scene, **json.loads(line)} for line in lines.splitlines())


STAGES = {
    "500 overlapping spots on a stage": ("atrium 500 --spots --range 0", ""),
    "1,000 lights, all moving": ("atrium 1000", "--moving"),
    "100,000 lights": ("atrium 100000", ""),
    "A million lights": (f"atrium {MILLION}", ""),
    "A million lights, all moving": (f"atrium {MILLION}", "--moving"),
    "The same with MSAA 4": (f"atrium {MILLION}", "--moving --msaa 4"),
    "Sponza, 1,000 lights, all moving": ("Sponza.glb", "--scatter-lights 1000 --moving"),
    "Sponza, a million lights, all moving": ("Sponza.glb", f"--scatter-lights {MILLION} --moving"),
    "200 skinned figures, animated": ("atrium 1000 --figures 200", ""),
    "100,000 objects": ("atrium 1000 --objects 100000", ""),
    **{f"The demo `{name}`": (f"demo:{name}", "--msaa 4") for name in SCENES},
}


def stages(bench: Bench) -> Iterator[Record]:
    bench.make(scene for scene, _ in STAGES.values())
    for case, (scene, options) in STAGES.items():
        plain = bench.farol(scene, options)[0]
        yield {"case": case, "plain_ms": plain["frame_ms"], **bench.farol(scene, f"{options} --shadows on")[0]}


def few(bench: Bench) -> Iterator[Record]:
    for count in (1, 10):
        yield from bench.farol(f"atrium {count}", "--culling none,clustered")


MODELS = ("Sponza.glb", "DreamApartment.glb")
MODEL_SIZES = ("1280x720", "3840x2160")
MODEL_COUNTS = (1_000, 30_000, MILLION)


def models(bench: Bench) -> Iterator[Record]:
    for model, size, count in product(MODELS, MODEL_SIZES, MODEL_COUNTS):
        yield {"size": size, **bench.farol(model, f"--msaa 4 --size {size} --scatter-lights {count}")[0]}


LOADS = {
    "Nothing more": ("atrium 1000", ""),
    "Half of the screen behind refracting glass": ("atrium 1000 --glass 1", ""),
    "The same behind four layers": ("atrium 1000 --glass 4", ""),
    "300 blended cards that cross": ("atrium 1000 --veils 300", ""),
    "3,000 of them": ("atrium 1000 --veils 3000", ""),
    "3,000 of them, MSAA 4": ("atrium 1000 --veils 3000", "--msaa 4"),
    "Dense foliage": ("atrium 1000 --foliage 20000", ""),
    "Dense foliage, MSAA 4": ("atrium 1000 --foliage 20000", "--msaa 4"),
    "100,000 objects of 100 meshes": ("atrium 1000 --objects 100000", ""),
    "100,000 objects, a mesh each": ("atrium 1000 --meshes 100000", ""),
    "Five million triangles": ("atrium 1000 --triangles 5000000", ""),
    "200 skinned figures, animated": ("atrium 1000 --figures 200", ""),
}


def loads(bench: Bench) -> Iterator[Record]:
    bench.make(scene for scene, _ in LOADS.values())
    for case, (scene, options) in LOADS.items():
        yield {"case": case, **bench.farol(scene, options)[0]}


TENFOLD = {
    "lights": ("atrium {}", MILLION),
    "triangles": ("atrium 1000 --triangles {}", 5_000_000),
    "objects": ("atrium 1000 --objects {}", 100_000),
    "meshes": ("atrium 1000 --meshes {}", 100_000),
}


def process(bench: Bench) -> Iterator[Record]:
    """From the start of `farol render` to the PNG: the faster of two runs, so with the driver's shaders cached."""
    scenes = {"A small model": "atrium 10"}
    for noun, (scene, most) in TENFOLD.items():
        scenes |= {f"{count:,} {noun}": scene.format(count) for count in (most // 10, most)}
    bench.make(scenes.values())
    uncached = bench.render("atrium 10", __GL_SHADER_DISK_CACHE="0", MESA_SHADER_CACHE_DISABLE="true")
    yield {"case": "A small model, with no shader cached", **uncached}
    for case, scene in scenes.items():
        yield {"case": case, **min((bench.render(scene) for _ in range(2)), key=lambda run: run["seconds"])}


def software(bench: Bench) -> Iterator[Record]:
    for name in SCENES:
        for count in (1_000, 10_000):
            yield from bench.farol(f"{name} {count}", "--culling grid,clustered --size 960x540 --slowest 60")


SUITES: dict[str, Callable[[Bench], Iterator[Record]]] = {
    suite.__name__: suite
    for suite in (
        peers,
        web,
        lists,
        cliffs,
        library,
        cpu,
        ladder,
        claims,
        lamps,
        few,
        models,
        loads,
        process,
        software,
        shadows,
        stages,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suites", nargs="+", choices=SUITES)
    parser.add_argument(
        "--programs",
        type=Path,
        default=HERE.parent / "build/release/bin",
        help="the folder of farol and of the benchmarks' programs",
    )
    parser.add_argument("--data", type=Path, default=Path(), help="the folder of the sample models")
    parser.add_argument("--node", default="node")
    parser.add_argument("--peers", type=Path, default=HERE / "peers", help="the folder of the peers' harness")
    parser.add_argument("--frames", type=int, help="how many to time; by default two seconds' worth")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for suite in options.suites:
            for record in SUITES[suite](bench):
                print(json.dumps({"suite": suite, **record}), flush=True)


if __name__ == "__main__":
    main()
