"""True win chances, for races without choices and for small games of two."""
