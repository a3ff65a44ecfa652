"""The campaign file, the language of lines, the application, and its three front ends."""
