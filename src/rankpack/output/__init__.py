"""The output folder, and what identifies the results in it."""
