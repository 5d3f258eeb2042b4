"""One module for each page of the side bar: its forms and its views."""
