"""Playing a tournament: who takes part, who meets whom, and refereeing one game."""
