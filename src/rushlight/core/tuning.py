"""Settings for the processes that are our own: the command, and its workers."""

import atexit
import gc
import os


def tune() -> None:
    """Call it before NumPy is loaded.

    The matrices here are small, so BLAS's threads would only spin on cores that have other work.
    Play makes many objects and hardly a cycle, so the collector seldom looks, and never at exit.
    """
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
