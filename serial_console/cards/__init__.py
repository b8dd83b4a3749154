"""The printed pages for a kiosk: a card for visitors and a sheet for staff."""
