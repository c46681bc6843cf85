"""Users' bots in other processes: sending their code, timing them, and stopping them."""
