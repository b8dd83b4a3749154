"""The optional expert rules. Bell's referee reaches them only through hooks.py, and they keep to its constraints."""
