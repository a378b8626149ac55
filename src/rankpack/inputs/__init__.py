"""Files, frames and dicts in; the tables of the `inputs` schema out.

A reader turns one input into a `Reading`, a query with a cell for each column that it found.
`cells` types and checks those cells, `store` keeps them, and `Loader` drives it all.
"""

from rankpack.inputs.cells import trim_id
from rankpack.inputs.loader import Loader, Source

__all__ = ["Loader", "Source", "trim_id"]
