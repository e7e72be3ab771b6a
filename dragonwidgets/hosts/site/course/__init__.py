"""`dragonwidgets export --lessons`: the notebooks in JupyterLite, on the site's own Pyodide."""
