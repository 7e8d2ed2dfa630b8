"""The algorithms, in NumPy alone. Start with steps.py, then lloyd.py."""
