"""The checker behind the lessons' exercises, and its diagnoses."""
