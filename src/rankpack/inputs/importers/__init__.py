"""Other tools' files. Each module's `read` takes an `Export`, and yields rows of several tables."""
