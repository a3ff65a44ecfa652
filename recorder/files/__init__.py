"""Finding a campaign's file, and reading the other files that a user names or keeps."""
