"""A viewpoint in, a view out. Nothing here starts anything or changes anything."""
