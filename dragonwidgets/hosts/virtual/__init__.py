"""A page whose widgets live in a kernel of our own. The server and a site both have such pages."""
