"""`crewlog serve`: the players' page. With --seats, also each player's own and the GM's."""
