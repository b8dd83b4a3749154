"""Jay Richardson's Airpower: attacks by aircraft and by flak."""
