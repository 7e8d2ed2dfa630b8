"""Us beside each peer, on one thread: `uv run --group bench python -m tests.benchmarks`"""

import argparse
import importlib
import os

PARTS = ("functions", "steps", "actions", "classroom")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"):
    os.environ[name] = "1"  # before NumPy is imported; the kernels inherit it
for part in parser.parse_args().parts or PARTS:
    importlib.import_module(f"tests.benchmarks.{part}").main()
