"""The plots and heat maps of docs/."""

import argparse
import tempfile
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.image import imread
from runner import Bench, Record, output_of
from tables import DOCS, PEER_NAMES, STRATEGIES, where


def plot(name: str, title: str, curves: dict[str, list[Record]]) -> None:
    """The last curve is farol's."""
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
