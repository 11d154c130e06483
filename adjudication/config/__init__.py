"""How an installation is put together: settings, routes and entry points for servers."""
