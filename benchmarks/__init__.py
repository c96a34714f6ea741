"""Speed measured side by side with other libraries. Run it with `python -m benchmarks`."""
