"""Card lists with a row or record per card: CSV, TSV, xlsx and JSON."""
