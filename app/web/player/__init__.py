"""A player's own pages."""

from forlorn.app.web.player import acting, army, games, reading

BLUEPRINTS = (acting.pages, army.pages, games.pages, reading.pages)
