"""The benchmarks. Run them with: python -m tests.benchmarks"""
