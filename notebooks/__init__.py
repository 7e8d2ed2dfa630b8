"""The lessons as students open them, generated from source/."""
