"""Reading a game's file, and the files of the games that come with crewlog."""
