"""An interactive course on k-means, and the widgets it is made of."""

from .core.checked import assign, distances, inertia, init_plusplus, init_random, update
from .core.choosing import sweep_k
from .core.lloyd import kmeans, lloyd, restarts
from .core.medoids import kmedoids
from .core.run import Frame, Run
from .core.scores import adjusted_rand_index, silhouette, standardize
from .datasets.catalogue import load_dataset
from .datasets.dataset import Dataset
from .datasets.table import read_table
from .exercises.catalogue import check
from .exercises.source import show_source
from .text import set_language
from .widgets.choose_k import ChooseKLab
from .widgets.comparisons import Bars, Clusterings
from .widgets.explorer import KMeansExplorer
from .widgets.outliers import OutlierLab
from .widgets.photo import PhotoLab
from .widgets.seeding import SeedingLab
from .widgets.shapes import ShapesLab
from .widgets.table import TableLab

__all__ = [
    "Bars",
    "ChooseKLab",
    "Clusterings",
    "Dataset",
    "Frame",
    "KMeansExplorer",
    "OutlierLab",
    "PhotoLab",
    "Run",
    "SeedingLab",
    "ShapesLab",
    "TableLab",
    "adjusted_rand_index",
    "assign",
    "check",
    "distances",
    "inertia",
    "init_plusplus",
    "init_random",
    "kmeans",
    "kmedoids",
    "lloyd",
    "load_dataset",
    "read_table",
    "restarts",
    "set_language",
    "show_source",
    "silhouette",
    "standardize",
    "sweep_k",
    "update",
]
