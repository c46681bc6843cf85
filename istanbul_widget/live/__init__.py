"""A game being played: one match, and a viewer for each screen. No host's library is imported here."""
