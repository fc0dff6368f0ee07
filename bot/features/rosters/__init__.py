"""CSV, XLSX and JSON, in and out. Nothing here touches Discord or the database."""
