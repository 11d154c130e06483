"""Who may know what. Pages, the API and exports read the record through this package alone.

access      which rows a person gets; hidden and missing are the same 404
masks       engine names and tracking parameters, wherever they stand
views_of    rows as a person is shown them
packages    everything that the holder of a seat is sent
"""
