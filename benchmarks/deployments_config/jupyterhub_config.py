"""A hub on loopback, for one run. Its ports and secrets come from the environment."""

import os
from pathlib import Path

c = get_config()  # noqa: F821
public, hub, proxy, games = os.environ["HUB_PORTS"].split()

c.JupyterHub.bind_url = f"http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{proxy}"

c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = os.environ["HUB_PASSWORD"]
c.Authenticator.allowed_users = {"ana"}

c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path.cwd() / "{username}")
c.Spawner.ip = "127.0.0.1"
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
c.Spawner.args = [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]

c.JupyterHub.services = [
    {
        "name": "games",
        "url": f"http://127.0.0.1:{games}",
        "command": [
            "dragonwidgets",
            "serve",
            "--base-url=/services/games/",
            f"--token={os.environ['GAMES_TOKEN']}",
            "--no-browser",
            f"--port={games}",
            f"--data={Path.cwd() / 'matches'}",
        ],
    }
]
