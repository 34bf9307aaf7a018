"""A regular package, or the `tests` that TextFSM installs would hide it from the benchmarks."""
