"""CSV snapshots of the built-in data; README.md has their recipes and credits."""
