"""A player's own pages."""

from forlorn.app.web.player import acting, army, crest, games, reading

BLUEPRINTS = (acting.pages, army.pages, crest.pages, games.pages, reading.pages)
