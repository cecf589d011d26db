"""From the records that `llvm-tblgen` dumps to specs. Nothing here is public."""
