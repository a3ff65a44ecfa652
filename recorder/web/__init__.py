"""`crewlog serve`: the players' page. It only reads, and only the players' edition."""
