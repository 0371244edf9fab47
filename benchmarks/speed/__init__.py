"""The figures of docs/performance.md. Run each as in `python -m benchmarks.speed.hand`."""
