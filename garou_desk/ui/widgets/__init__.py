"""The parts that every workspace is built from."""
