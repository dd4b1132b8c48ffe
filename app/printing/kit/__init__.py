"""Page layout that knows nothing of campaigns: blocks, text and pages."""
