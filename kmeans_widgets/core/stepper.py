"""What Lloyd's loop needs from whoever carries out its two steps."""

from typing import Protocol

from .run import Run


class Stepper(Protocol):
    """Holds the labels and centroids of one or more runs, and records where they have been."""

    def assign(self) -> bool:
        """Give every point its nearest centroid, and tell whether any label changed."""

    def update(self) -> None:
        """Move every centroid to the mean of its points."""

    def runs(self) -> list[Run]: ...
