"""One zip file that holds the whole site, and restores onto either database."""
