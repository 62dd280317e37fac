"""Tools for developers: the benchmarks and the screenshots."""
