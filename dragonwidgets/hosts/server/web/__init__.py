"""Pages, links and forms."""
