"""A player's own pages."""

from forlorn.app.web.player import acting, games, reading

BLUEPRINTS = (acting.pages, games.pages, reading.pages)
