"""Where points come from: the built-in catalogue, and a user's own table or photo."""
