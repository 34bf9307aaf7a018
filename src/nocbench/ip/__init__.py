"""IP troubleshooting, by the method of CTBench."""
