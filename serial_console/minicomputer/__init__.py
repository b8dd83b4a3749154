"""The emulated PDP-8, with seats for its Teletypes. Only `himmelbett pdp8` imports this."""
