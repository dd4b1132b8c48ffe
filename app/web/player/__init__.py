"""A player's own pages."""

from forlorn.app.web.player import acting, reading

BLUEPRINTS = (acting.pages, reading.pages)
