"""Makes scenes, and runs farol and its peers on them."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Record = dict[str, Any]
HERE = Path(__file__).resolve().parent
# A peer's picture is incomplete if more of it than this is darker than Babylon's, which drops no light.
MOST_PERCENT_DARKER = 2


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


class Bench:
    """Runs the programs. A scene is named by make_scene.py's arguments, such as "atrium 1000 --spots", or
    is a demo, or a file in the data folder."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.done: dict[tuple[str, str], list[Record]] = {}

    def file(self, scene: str) -> Path | str:
        if scene.startswith("demo:"):
            return scene
        if scene.endswith(".glb"):
            return min(Path(self.options.data).rglob(scene), default=Path(self.options.data, scene))
        path = self.folder / (scene.replace(" ", "_") + ".glb")
        if not path.exists():
            name, count, *options = scene.split()
            output_of(sys.executable, HERE / "make_scene.py", name, count, path, *options)
        return path

    def make(self, scenes: Iterable[str]) -> None:
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            list(pool.map(self.file, set(scenes)))

    def farol(self, scene: str, options: str = "") -> list[Record]:
        """One record for each strategy."""
        if (scene, options) not in self.done:
            frames = ["--frames", self.options.frames] if self.options.frames and "--slowest" not in options else []
            lines = output_of(
                self.options.programs / "farol",
                "bench",
                self.file(scene),
                "--json",
                "--msaa",
                1,
                "--shadows",
                "off",
                *frames,
                *options.split(),
            )
            self.done[scene, options] = [
                {"scene": scene, "options": options, **json.loads(line)} for line in lines.splitlines()
            ]
        return self.done[scene, options]

    def render(self, scene: str, **environment: str) -> Record:
        """The wall time and the peak memory of the whole process, without shadows."""
        output = self.folder / "render.png"
        command = [self.options.programs / "farol", "render", self.file(scene), "--shadows", "off", "-o", output]
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ | environment), 0)
        seconds = time.perf_counter() - start
        if status != 0:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        return {"scene": scene, "seconds": seconds, "peak_bytes": usage.ru_maxrss * 1024}

    def on_dawn(self, engine: str, scene: str, *options: object) -> Record:
        harness = self.options.peers / "run.mjs"
        return dict(
            json.loads(output_of(self.options.node, harness, engine, self.file(scene), "--seconds", 1, *options))
        )

    def peer(self, name: str, scene: str) -> Record:
        picture = self.folder / f"{name}.png"
        result = self.on_dawn(name, scene, "--png", picture)
        comparison = output_of(
            self.options.node, self.options.peers / "compare.mjs", self.folder / "babylon.png", picture
        )
        complete = float(comparison.split()[-2].rstrip("%")) <= MOST_PERCENT_DARKER
        return {"scene": scene, "peer": name, "frame_ms": result["frameMs"], "complete": complete}
