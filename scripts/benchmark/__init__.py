"""The benchmarks: python -m scripts.benchmark [NAME...]."""
