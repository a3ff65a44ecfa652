"""The log, its corrections and audit, and the front ends that read and write it."""
