"""Who may know what. Pages and the API read whatever could be hidden through this package alone.

Three modules carry the rest:

access      which rows a person gets; hidden and missing are the same 404
masks       engine names and tracking parameters, wherever they stand
views_of    rows as a person is shown them, each as a plain dictionary: a `View`

The others serve one kind of reader each:

the holder of a seat      packages (all that they are sent), seat_help, own_work, citations
a reviewer, afterwards    feedback, gold_cases
any member                overview, guidance, pack (the Truth Pack)
those who run the audit   answers, roster, assistance
those who have looked     browsing, findings, history, changes, events, figures, manifests
an appellant              appeals
"""
