"""The expert rules. Bell's referee calls on them only when its EXPERT word is set, and they keep to its constraints."""
