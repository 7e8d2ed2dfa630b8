"""An interactive course on k-means, and the widgets it is made of."""

from .core.checked import assign, distances, inertia, init_plusplus, init_random, update
from .core.lloyd import kmeans, lloyd, restarts
from .core.run import Frame, Run
from .core.scores import adjusted_rand_index, silhouette, standardize
from .datasets.catalogue import load_dataset
from .datasets.dataset import Dataset
from .exercises.catalogue import check
from .exercises.source import show_source
from .text import set_language
from .widgets.explorer import KMeansExplorer

__all__ = [
    "Dataset",
    "Frame",
    "KMeansExplorer",
    "Run",
    "adjusted_rand_index",
    "assign",
    "check",
    "distances",
    "inertia",
    "init_plusplus",
    "init_random",
    "kmeans",
    "lloyd",
    "load_dataset",
    "restarts",
    "set_language",
    "show_source",
    "silhouette",
    "standardize",
    "update",
]
