"""The first release's path to `engine.measures.metrics`."""

from engine.measures.metrics import FIGURES, measure
from engine.measures.metrics import measure_replay as measure_record

__all__ = ["FIGURES", "measure", "measure_record"]
