"""The browser as a terminal: a server, the line behind each link, and the page. Only a web seat imports this."""
