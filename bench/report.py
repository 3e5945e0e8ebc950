#!/usr/bin/env python3
"""Write the tables and plots of docs/ from measure.py's output.

    bench/report.py gpu.jsonl software.jsonl
    bench/report.py --heat-maps

Those of suites that were not measured are left alone. Needs matplotlib.
"""

import argparse
import json
from pathlib import Path

from plots import write_heat_maps, write_plots
from runner import HERE
from tables import write_tables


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
